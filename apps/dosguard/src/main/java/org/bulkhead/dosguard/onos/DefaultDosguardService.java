package org.bulkhead.dosguard.onos;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.DosguardStatus;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.api.IncidentWebhook;
import org.bulkhead.dosguard.api.MitigationEvent;
import org.bulkhead.dosguard.api.MitigationListener;
import org.bulkhead.dosguard.api.SenderLimits;
import org.bulkhead.dosguard.api.SenderLoad;
import org.bulkhead.dosguard.mitigation.Mitigation;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.WebhookSender;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;

/** dosguard's service on a single node. */
@Slf4j
@RequiredArgsConstructor
public class DefaultDosguardService implements DosguardService {
    private static final String LIMITS = "limits";
    private static final String WEBHOOK = "webhook";

    private final DosguardRuntime runtime;
    private final IncidentLog incidents;
    private final EventPublisher<MitigationEvent, MitigationListener> listeners;
    private final RecordStore store;
    private final AuditLog audit;
    private IncidentWebhook.Target webhookTarget;
    private volatile String badSetting;

    /** Applies the stored limits and webhook, which on a cluster another node may have changed. */
    public synchronized void reload() {
        store.load(LIMITS, SenderLimits.class)
                .ifPresent(limits -> runtime.update((engine, now) -> engine.setLimits(limits, now)));
        IncidentWebhook.Target stored =
                store.load(WEBHOOK, IncidentWebhook.Target.class).orElse(null);
        if (!Objects.equals(stored, webhookTarget)) {
            applyWebhook(stored);
        }
    }

    /** ONOS has stored the properties already, so a bad one can only be reported. */
    public void configure(Map<String, String> properties) {
        try {
            DosguardSettings settings = DosguardSettings.read(properties);
            runtime.update((engine, now) -> engine.configure(settings, now));
            badSetting = null;
        } catch (ApiException e) {
            badSetting = "the settings stay as they were: " + e.getMessage();
            log.error("A bad property; {}", badSetting);
        }
    }

    @Override
    public void addListener(MitigationListener listener) {
        listeners.addListener(listener);
    }

    @Override
    public void removeListener(MitigationListener listener) {
        listeners.removeListener(listener);
    }

    @Override
    public DosguardStatus status() {
        List<String> warnings = new ArrayList<>(runtime.warnings());
        Optional.ofNullable(badSetting).ifPresent(warnings::add);
        incidents.webhook().flatMap(WebhookSender::failure).ifPresent(cause -> warnings.add("webhook: " + cause));
        return runtime.status(warnings);
    }

    @Override
    public List<SenderLoad> senders() {
        return runtime.query((engine, now) -> engine.senders());
    }

    @Override
    public List<Incident> mitigations() {
        return Lists.reverse(runtime.active());
    }

    @Override
    public List<Incident> incidents() {
        Map<String, Incident> active = Maps.uniqueIndex(runtime.active(), incident -> incident.id);
        return Lists.transform(incidents.newestFirst(), stored -> active.getOrDefault(stored.id, stored));
    }

    @Override
    public Incident incident(String id) {
        return find(id, incidents());
    }

    @Override
    public Incident lift(String id, Actor actor) {
        long number = id.matches("[0-9]{1,18}") ? Long.parseLong(id) : 0;
        Mitigation lifted = runtime.query(
                        (engine, now) -> engine.mitigations().lift(number, "lifted by " + actor.name, now))
                .orElseThrow(() -> ApiException.notFound("id: no mitigation " + SafeText.quoted(id) + " is active"));
        audit.record(AuditEvent.change("flood-lift", actor, "lifted mitigation " + number + " on " + lifted.port())
                .with("incident", number));
        runtime.awaitChanges();
        return find(Long.toString(number), incidents.newestFirst());
    }

    @Override
    public SenderLimits limits() {
        return validatedCopy(runtime.query((engine, now) -> engine.limits()));
    }

    @Override
    public SenderLimits replaceLimits(SenderLimits requested, Actor actor) {
        SenderLimits limits = validatedCopy(requested);
        synchronized (this) {
            store.put(LIMITS, limits);
            runtime.update((engine, now) -> engine.setLimits(limits, now));
            confirm("flood-limits", actor, "replaced dosguard's limits with " + limits.limits.size() + " entries");
        }
        storeChanged();
        return requested;
    }

    @Override
    public IncidentWebhook webhook() {
        return new IncidentWebhook(
                incidents.webhook().map(sender -> Json.decode(sender.toJson(), IncidentWebhook.Summary.class)));
    }

    @Override
    public IncidentWebhook setWebhook(IncidentWebhook.Target target, Actor actor) {
        return changeWebhook(target, () -> store.put(WEBHOOK, target), actor);
    }

    @Override
    public IncidentWebhook removeWebhook(Actor actor) {
        return changeWebhook(null, () -> store.remove(WEBHOOK), actor);
    }

    /** Called without the lock, after the limits or the webhook have been stored. */
    protected void storeChanged() {}

    private IncidentWebhook changeWebhook(IncidentWebhook.Target target, Runnable write, Actor actor) {
        synchronized (this) {
            applyWebhook(target);
            write.run();
            confirm(
                    "flood-webhook",
                    actor,
                    "set dosguard's webhook to " + webhook().hostOrNone());
        }
        storeChanged();
        return webhook();
    }

    /** Null for none. A bad target is refused before anything changes. */
    private void applyWebhook(IncidentWebhook.Target target) {
        incidents.setWebhook(target == null ? null : new WebhookSender(Json.tree(target)));
        webhookTarget = target;
    }

    private void confirm(String type, Actor actor, String message) {
        audit.record(AuditEvent.change(type, actor, message).whenStored(store.stored()));
        store.flush();
    }

    /** Limits are mutable, and those from another app have not had REST's checks. */
    private static SenderLimits validatedCopy(SenderLimits limits) {
        return UserInput.of(Json.tree(limits)).as(SenderLimits.class);
    }

    private static Incident find(String id, List<Incident> among) {
        return among.stream()
                .filter(incident -> incident.id.equals(id))
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("id: there is no incident " + SafeText.quoted(id)));
    }
}
