package org.bulkhead.fwoffload.onos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Executor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.fwoffload.learn.Learner;
import org.bulkhead.fwoffload.live.Tracker;
import org.bulkhead.fwoffload.live.Tuning;
import org.bulkhead.fwoffload.live.Views;
import org.bulkhead.fwoffload.pool.Pool;
import org.bulkhead.fwoffload.pool.Wiring;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.SteeringService;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.Supervised;
import org.bulkhead.southbound.api.SwitchTables;

/** The running app: puts the pool and the tracker to work, and keeps them up with time, settings and wiring. */
@Slf4j
public final class Plant implements Supervised {
    public static final long TICK_MILLIS = 100;
    private static final int TICKS_A_REVIEW = 10;
    private static final Set<String> NEED_SFLOW = Set.of("baseline", "sample-plus");

    final Engine engine = new Engine();
    final Storage storage;
    final Pool pool;
    private final Surroundings surroundings;
    private final SwitchTables channels;
    private final Lifecycle listening = new Lifecycle();
    private final IsolationLink isolation;
    private final Counters counters;
    private final SflowReceiver sflow = new SflowReceiver((sender, samples) ->
            engine.offer(sender, (tracker, now) -> samples.forEach(sample -> tracker.sampled(sample, now))));
    private Wiring wiring = Wiring.NONE;
    private Tuning tuning = new Tuning(Map.of());
    private Map<String, Integer> budgets = Map.of();
    private JsonNode inForce;
    private String badSetting;
    private long ticks;

    public Plant(
            IsolationService service,
            SwitchTables channels,
            Surroundings surroundings,
            Storage storage,
            AuditLog audit) {
        this.channels = channels;
        this.surroundings = surroundings;
        this.storage = storage;
        isolation = new IsolationLink(service, engine);
        pool = new Pool(new PoolEvents(engine, isolation, storage, audit), engine.now());
        counters = new Counters(channels, engine);
    }

    /** Training, and the storing of its result, run on {@code background}. */
    public void start(SteeringService steering, Executor background) {
        storage.restore(pool);
        Learner learner = new Learner(
                Settings.DEFAULTS, background, model -> background.execute(() -> storage.model.save(model)));
        try {
            storage.model.load().ifPresent(learner::restore);
        } catch (Problem e) {
            log.warn("The stored model cannot be used, so a new one is learnt: {}", e.getMessage());
        }
        engine.start(
                new Tracker(Settings.DEFAULTS, pool, isolation, storage.vetoes(engine.now()), learner, engine.now()));
        isolation.attach(steering, pool);
        listening.own(channels.listen(counters));
    }

    /** ONOS has stored the properties already, so a bad one can only be reported. */
    public synchronized void configure(Map<String, String> properties) {
        try {
            tuning = new Tuning(properties);
            badSetting = null;
        } catch (Problem e) {
            badSetting = "The settings stay as they were: " + e.getMessage();
            log.error(badSetting);
        }
        pool.setSilenceMillis(tuning.silenceMillis);
        applySettings();
    }

    public synchronized void wire(Wiring changed) {
        wiring = changed;
        isolation.setFirewalls(Set.copyOf(changed.firewalls));
        Set<Firewall> plugged = surroundings.plugged(changed);
        engine.post((tracker, now) -> {
            pool.wire(changed.firewalls);
            pool.plug(plugged);
        });
        sflow.configure(changed);
    }

    public synchronized void tick() {
        Set<Firewall> plugged = surroundings.plugged(wiring);
        engine.post((tracker, now) -> {
            pool.plug(plugged);
            pool.tick(now);
            tracker.switchesToPoll().forEach(device -> counters.poll(device, now));
        });
        if (ticks++ % TICKS_A_REVIEW == 0) {
            long quietMillis = tuning.quietSeconds * 1_000L;
            engine.post((tracker, now) -> tracker.review(quietMillis, now));
            sflow.configure(wiring);
            applySettings();
        }
    }

    synchronized Set<String> switches() {
        return budgets.keySet();
    }

    JsonNode status() {
        List<String> warnings = new ArrayList<>();
        ObjectNode settings;
        synchronized (this) {
            settings = tuning.toJson();
            Optional.ofNullable(badSetting).ifPresent(warnings::add);
        }
        sflow.failure().ifPresent(warnings::add);
        if (!sflow.isWired() && NEED_SFLOW.contains(settings.get("policy").asText())) {
            warnings.add("The policy needs sFlow, which the network configuration does not set up.");
        }
        ObjectNode status = engine.call((tracker, now) -> new Views(tracker, now).status(warnings));
        status.set("sflow", sflow.toJson());
        return status.set("settings", settings);
    }

    @Override
    public Optional<String> fault() {
        return engine.fault();
    }

    /** The loop ends first, so that nothing is asked of isolation after it has let go. */
    @Override
    public void close() {
        listening.close();
        sflow.close();
        engine.close();
        isolation.close();
        storage.flush();
    }

    private void applySettings() {
        Map<String, Integer> limits = surroundings.budgets(tuning::budgetOf);
        Settings settings = tuning.settings(
                limits.values().stream().max(Integer::compare).orElse(tuning.budgetOf(OptionalInt.empty())));
        // A policy starts afresh when it is configured.
        if (!settings.toJson().equals(inForce)) {
            inForce = settings.toJson();
            engine.post((tracker, now) -> tracker.configure(settings, now));
        }
        if (!limits.equals(budgets)) {
            budgets = limits;
            engine.post((tracker, now) -> tracker.limit(limits, now));
        }
    }
}
