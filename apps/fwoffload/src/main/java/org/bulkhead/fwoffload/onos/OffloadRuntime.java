package org.bulkhead.fwoffload.onos;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.fwoffload.api.BypassTableUse;
import org.bulkhead.fwoffload.api.OffloadEvent;
import org.bulkhead.fwoffload.api.OffloadListener;
import org.bulkhead.fwoffload.api.OffloadProperties;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.fwoffload.learn.ElephantLearner;
import org.bulkhead.fwoffload.pool.FirewallPool;
import org.bulkhead.fwoffload.pool.FirewallWiring;
import org.bulkhead.fwoffload.tracking.ConnectionTracker;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.SteeringService;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.ThreadOwner;
import org.bulkhead.southbound.api.SwitchTables;
import org.onosproject.net.DeviceId;

/** Runs the pool and the tracker, and feeds them the time, the settings and the wiring. */
@Slf4j
public final class OffloadRuntime implements ThreadOwner {
    public static final long TICK_MILLIS = 100;
    private static final int TICKS_A_REVIEW = 10;
    private static final Set<OffloadSettings.Policy> NEED_SFLOW =
            Set.of(OffloadSettings.Policy.BASELINE, OffloadSettings.Policy.SAMPLE_PLUS, OffloadSettings.Policy.COUPON);

    private final TrackerLoop loop;
    private final OffloadStore storage;
    private final FirewallPool pool;
    private final EventPublisher<OffloadEvent, OffloadListener> listeners;
    private final SwitchInventory inventory;
    private final SwitchTables tables;
    private final Lifecycle listening = new Lifecycle();
    private final IsolationAdapter isolation;
    private final BypassCounterPoller counters;

    private final SflowReceiver sflow;
    private FirewallWiring wiring = FirewallWiring.NONE;
    private OffloadProperties properties = new OffloadProperties(Map.of());
    private volatile Map<String, Integer> budgets = Map.of();
    private volatile Supplier<List<String>> otherWarnings = List::of;
    private OffloadSettings inForce;
    private String badSetting;
    private long ticks;

    public OffloadRuntime(
            IsolationService service,
            BooleanSupplier startsAgain,
            SwitchTables tables,
            SwitchInventory inventory,
            OffloadStore storage,
            AuditLog audit,
            TrackerLoop loop,
            EventPublisher<OffloadEvent, OffloadListener> listeners) {
        this.loop = loop;
        this.listeners = listeners;
        this.tables = tables;
        this.inventory = inventory;
        this.storage = storage;
        isolation = new IsolationAdapter(service, loop, startsAgain);
        pool = new FirewallPool(new PoolEventHandler(loop, isolation, storage, audit, listeners), loop.now());
        sflow = new SflowReceiver((sender, samples) ->
                loop.offer(sender, (tracker, now) -> samples.forEach(sample -> tracker.sampled(sample, now))));
        counters = new BypassCounterPoller(tables, loop);
    }

    /** Training, and the storing of its result, run on {@code background}. */
    public void start(SteeringService steering, Executor background) {
        storage.restore(pool);
        ElephantLearner learner = new ElephantLearner(
                OffloadSettings.DEFAULTS, background, model -> background.execute(() -> storage.saveModel(model)));
        try {
            storage.loadModel().ifPresent(learner::restore);
        } catch (ApiException e) {
            log.warn("The stored model cannot be used, so a new one is learnt: {}", e.getMessage());
        }
        ConnectionTracker.Listener events =
                (type, snapshot) -> listeners.publish(() -> new OffloadEvent(type, snapshot.apply(loop.now())));
        loop.start(new ConnectionTracker(
                OffloadSettings.DEFAULTS, pool, isolation, storage.vetoes(loop.now()), learner, events, loop.now()));
        isolation.attach(steering, pool);
        listening.own(tables.listen(counters));
    }

    /** ONOS has stored the properties already, so a bad one can only be reported. */
    public synchronized void configure(Map<String, String> given) {
        try {
            properties = new OffloadProperties(given);
            badSetting = null;
        } catch (ApiException e) {
            badSetting = "The settings stay as they were: " + e.getMessage();
            log.error(badSetting);
        }
        pool.setSilenceMillis(properties.silenceMillis);
        applySettings();
    }

    public synchronized void wire(FirewallWiring changed) {
        wiring = changed;
        isolation.setFirewalls(Set.copyOf(changed.firewalls));
        Set<Firewall> plugged = inventory.plugged(changed);
        loop.post((tracker, now) -> {
            pool.wire(changed.firewalls);
            pool.setPlugged(plugged);
        });
        sflow.configure(changed);
    }

    /** Shares the sFlow port and the status. */
    public void attach(DedicatedRuntime dedicated) {
        sflow.tap(dedicated::onSflow);
        otherWarnings = dedicated::warnings;
    }

    public int budgetOf(DeviceId device) {
        return budgets.getOrDefault(device.toString(), 0);
    }

    public synchronized void tick() {
        Set<Firewall> plugged = inventory.plugged(wiring);
        loop.post((tracker, now) -> {
            pool.setPlugged(plugged);
            pool.tick(now);
            tracker.switchesToPoll().forEach(device -> counters.poll(device, now));
        });
        if (ticks++ % TICKS_A_REVIEW == 0) {
            long quietMillis = properties.quietSeconds * 1_000L;
            loop.post((tracker, now) -> tracker.review(quietMillis, now));
            sflow.configure(wiring);
            applySettings();
        }
    }

    synchronized void setDrained(String firewall, boolean drain, boolean force) {
        pool.setDrained(firewall, drain);
        storage.setDrained(firewall, drain);
        if (force) {
            pool.evacuate(firewall);
        }
    }

    List<BypassTableUse> tables() {
        Set<String> switches = budgets.keySet();
        return loop.query(queries -> queries.tables(switches));
    }

    OffloadStatus status() {
        List<String> warnings = new ArrayList<>(otherWarnings.get());
        OffloadProperties settings;
        synchronized (this) {
            settings = properties;
            Optional.ofNullable(badSetting).ifPresent(warnings::add);
        }
        sflow.failure().ifPresent(warnings::add);
        if (!sflow.isWired() && NEED_SFLOW.contains(settings.offloader.policy)) {
            warnings.add("The policy needs sFlow, which the network configuration does not set up.");
        }
        return loop.query(queries -> queries.status(warnings, sflow.status(), settings));
    }

    @Override
    public Optional<String> fault() {
        return loop.fault();
    }

    /** The loop ends first, so that nothing is asked of isolation after it has let go. */
    @Override
    public void close() {
        listening.close();
        sflow.close();
        loop.close();
        isolation.close();
        storage.flush();
    }

    private void applySettings() {
        Map<String, Integer> limits = inventory.budgets(properties::budgetOf);
        OffloadSettings settings = properties.offloader.withTableBudget(
                limits.values().stream().max(Integer::compare).orElse(properties.budgetOf(OptionalInt.empty())));
        // A policy starts afresh when it is configured.
        if (!settings.equals(inForce)) {
            inForce = settings;
            loop.post((tracker, now) -> tracker.configure(settings, now));
        }
        if (!limits.equals(budgets)) {
            budgets = limits;
            loop.post((tracker, now) -> tracker.limit(limits, now));
        }
    }
}
