package org.bulkhead.botdetect;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.botdetect.api.BotdetectSettings;
import org.bulkhead.botdetect.api.BotdetectStatus;
import org.bulkhead.botdetect.api.Dismissal;
import org.bulkhead.botdetect.api.FlowModel;
import org.bulkhead.botdetect.api.HostVerdict;
import org.bulkhead.botdetect.api.ListedHost;
import org.bulkhead.botdetect.response.BotResponder;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.DeliveredPayload;
import org.bulkhead.telemetry.api.FlowListener;
import org.onlab.packet.IpAddress;

/** botdetect, with storage, a clock and threads, for one term of its node as the leader. */
final class LeaderBotdetect implements BotdetectService, FlowListener {
    private static final int STORAGE_VERSION = 1;
    private static final String SETTINGS = "settings";
    private static final String MODEL = "model";
    private static final long REVIEW_MILLIS = 1_000;

    private final RecordStore settingsStore;
    private final RecordStore dismissalStore;
    private final CachedRecords<ListedHost> hosts;
    private final CachedRecords<Dismissal> dismissals;
    private final AuditLog audit;
    /** Also the lock for itself. */
    private final BotResponder responder;

    private final AtomicLong examined = new AtomicLong();
    private volatile BotdetectSettings settings;
    private volatile Optional<FlowModel> model;

    LeaderBotdetect(IsolationService isolation, AuditLog log, LeaderTerm term, Lifecycle running) {
        ScheduledExecutorService writer = running.thread("bulkhead-botdetect-store");
        Function<String, RecordStore> open =
                name -> new RecordStore(term.store("bulkhead-botdetect-" + name), STORAGE_VERSION, writer);
        settingsStore = open.apply("settings");
        dismissalStore = open.apply("dismissals");
        hosts = new CachedRecords<>(open.apply("hosts"), ListedHost.class);
        dismissals = new CachedRecords<>(dismissalStore, Dismissal.class);
        audit = log.confirmedBy(() -> RecordStore.stored(List.of(settingsStore, dismissalStore)), term::isCurrent);
        settings = settingsStore.load(SETTINGS, BotdetectSettings.class).orElseGet(BotdetectSettings::new);
        model = settingsStore.load(MODEL, FlowModel.class);
        responder = new BotResponder(isolation, hosts, dismissals, audit::record);
        review();
        Lifecycle.repeat(running.thread("bulkhead-botdetect-review"), this::review, REVIEW_MILLIS);
    }

    @Override
    public void onFlows(List<AttributedFlow> flows) {
        synchronized (responder) {
            flows.forEach(responder::onFlow);
        }
        examined.addAndGet(flows.size());
    }

    @Override
    public void onPayloads(List<DeliveredPayload> payloads) {
        synchronized (responder) {
            payloads.forEach(each -> responder.detector.onPayload(each.packet, each.bytes, each.micros));
        }
    }

    @Override
    public BotdetectStatus status() {
        Map<Boolean, Long> bots = hosts.all()
                .collect(Collectors.partitioningBy(
                        host -> host.verdict == HostVerdict.Verdict.BOT, Collectors.counting()));
        return new BotdetectStatus(
                bots.get(true), bots.get(false), examined.get(), model.map(each -> each.description));
    }

    @Override
    public List<ListedHost> hosts() {
        return hosts.all()
                .sorted(Comparator.comparing((ListedHost host) -> host.verdict).thenComparing(host -> -host.since))
                .collect(Collectors.toList());
    }

    @Override
    public ListedHost host(IpAddress address) {
        return responder.host(address);
    }

    @Override
    public Dismissal dismiss(Dismissal.DismissalRequest request, Actor actor) {
        Dismissal dismissal;
        synchronized (responder) {
            dismissal = responder.dismiss(request, actor, System.currentTimeMillis());
        }
        confirm(
                dismissalStore,
                AuditEvent.change("bot-dismissal", actor, "said that " + dismissal.address + " is not a bot")
                        .with("address", dismissal.address));
        return dismissal;
    }

    @Override
    public List<Dismissal> dismissals() {
        return dismissals.all().sorted(Comparator.comparing(each -> -each.time)).collect(Collectors.toList());
    }

    @Override
    public Dismissal removeDismissal(String id, Actor actor) {
        Dismissal dismissal = dismissals
                .find(id.toLowerCase(Locale.ROOT))
                .orElseThrow(() -> ApiException.notFound("id: no dismissal is " + SafeText.quoted(id)));
        synchronized (responder) {
            responder.removeDismissal(dismissal);
        }
        confirm(
                dismissalStore,
                AuditEvent.change("bot-dismissal", actor, "took back that " + dismissal.address + " is not a bot")
                        .with("address", dismissal.address));
        return dismissal;
    }

    @Override
    public BotdetectSettings settings() {
        return settings;
    }

    @Override
    public synchronized BotdetectSettings configure(Optional<BotdetectSettings> next, Actor actor) {
        settings = next.orElseGet(BotdetectSettings::new);
        settingsStore.put(SETTINGS, settings);
        confirm(
                settingsStore,
                AuditEvent.change("botdetect-settings", actor, "set botdetect's settings")
                        .with("quarantine", settings.quarantine));
        return settings;
    }

    @Override
    public synchronized BotdetectStatus setModel(Optional<FlowModel> next, Actor actor) {
        model = next;
        next.ifPresentOrElse(own -> settingsStore.put(MODEL, own), () -> settingsStore.remove(MODEL));
        confirm(
                settingsStore,
                AuditEvent.change(
                        "botdetect-model",
                        actor,
                        (next.isPresent() ? "loaded" : "removed") + " botdetect's neural network"));
        return status();
    }

    private void confirm(RecordStore store, AuditEvent change) {
        audit.record(change);
        store.flush();
        review();
    }

    private void review() {
        synchronized (responder) {
            responder.detector.settings(settings).model(model);
            responder.review(settings.quarantine, System.currentTimeMillis());
        }
    }
}
