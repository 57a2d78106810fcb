package org.bulkhead.dosguard.onos;

import com.google.common.collect.Maps;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.DosguardStatus;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.mitigation.ClosedWindow;
import org.bulkhead.dosguard.mitigation.DosguardEngine;
import org.bulkhead.dosguard.mitigation.Mitigation;
import org.bulkhead.dosguard.mitigation.MitigationRule;
import org.bulkhead.dosguard.mitigation.MitigationRulePlanner;
import org.bulkhead.net.api.TrunkTracker;
import org.bulkhead.runtime.api.EventLoop;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.ThreadOwner;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.FlowTableMonitor;
import org.bulkhead.southbound.api.SwitchService;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/**
 * Runs the engine and carries out what it decides. The switches' threads count under the engine's lock, since a queue
 * would itself be flooded; all that follows from a decision happens on the event loop.
 */
public final class DosguardRuntime implements ThreadOwner {

    /** A mitigation as it stood when it changed. */
    @RequiredArgsConstructor
    private static final class Change {
        final Mitigation mitigation;
        final Incident incident;
        final String message;
    }

    private static final int HISTORY = 240;

    private final SwitchService switches;
    private final IncidentLog incidents;
    private final DosguardEngine engine;
    private final EventLoop loop = new EventLoop("bulkhead-dosguard");
    private final FlowReconciler reconciler;
    private final MitigationRuleInstaller installer;
    public final FlowTableMonitor monitor;
    private final Map<DeviceId, Boolean> connected = new HashMap<>();
    private final AtomicBoolean stepQueued = new AtomicBoolean();
    // These three are guarded by the engine's lock.
    private final List<Change> changes = new ArrayList<>();
    private final Deque<DosguardStatus.Window> history = new ArrayDeque<>();
    private long flowsCounted;
    private int plannedBudget;

    public DosguardRuntime(
            ApplicationId app,
            SwitchService switches,
            MitigationMeters meters,
            IncidentLog incidents,
            Lifecycle running) {
        this.switches = switches;
        this.incidents = incidents;
        reconciler = switches.newReconciler(app, task -> {
            loop.execute(task);
            queueStep();
        });
        installer = new MitigationRuleInstaller(app, reconciler, meters);
        monitor = new FlowTableMonitor(switches, switches.localTables(), app, reconciler, loop, this::onReports);
        engine = new DosguardEngine(
                DosguardSettings.DEFAULTS,
                new SecureRandom().nextLong(),
                incidents.lastId(),
                this::onChange,
                this::onWindow);
    }

    /** On a cluster, ends the mitigations on switches whose packet-ins now go to another node. */
    public void liftOnLostSwitches() {
        liftAll(one -> !switches.isMaster(one.port().deviceId()), "its switch has left this node");
    }

    boolean admit(ConnectPoint from, boolean trunk, byte[] frame, boolean unparseable) {
        synchronized (engine) {
            long now = System.currentTimeMillis();
            return trunk
                    ? engine.admitFromTrunk(from, frame, unparseable, now)
                    : engine.admit(engine.port(from), frame, unparseable, now);
        }
    }

    public void tick() {
        update(DosguardEngine::tick);
        queueStep();
    }

    /** Tells the engine which tables are nearly full, and which ports have turned out to be trunks. */
    public void observe(TrunkTracker trunks, TableOccupancyWatcher tables) {
        int crowded = tables.smallestCrowded(query((any, now) -> engine.settings()).tableSize);
        update((any, now) -> engine.setCrowdedTable(crowded));
        liftAll(
                one -> trunks.isTrunk(one.port(), System.currentTimeMillis()) && !one.isOnlyOfLinkDiscovery(),
                "the port leads to a switch");
    }

    /** Runs under the engine's lock, with the time. */
    <T> T query(BiFunction<DosguardEngine, Long, T> call) {
        synchronized (engine) {
            return call.apply(engine, System.currentTimeMillis());
        }
    }

    void update(ObjLongConsumer<DosguardEngine> change) {
        synchronized (engine) {
            change.accept(engine, System.currentTimeMillis());
        }
    }

    /** Returns when every change so far is in the incident log. */
    void awaitChanges() {
        loop.call(Executors.callable(this::step));
    }

    /** The active mitigations, oldest first, once every change so far has been acted on. */
    List<Incident> active() {
        return loop.call(() -> {
            step();
            Map<Mitigation, Incident> found =
                    query((any, now) -> Maps.toMap(engine.mitigations().active(), Mitigation::toIncident));
            return List.copyOf(
                    Maps.transformEntries(found, (one, incident) -> incident.withRules(installer.rulesOf(one)))
                            .values());
        });
    }

    List<String> warnings() {
        return loop.call(installer::warnings);
    }

    DosguardStatus status(List<String> warnings) {
        long recorded = incidents.count();
        return query((any, now) -> new DosguardStatus(
                engine.mitigations().active().size(),
                engine.isUnderPressure(),
                engine.settings(),
                flowsCounted,
                recorded,
                warnings,
                List.copyOf(history)));
    }

    @Override
    public Optional<String> fault() {
        return loop.fault();
    }

    @Override
    public void close() {
        liftAll(one -> true, IncidentLog.STOPPED);
        loop.execute(this::step);
        loop.close();
    }

    private void liftAll(Predicate<Mitigation> which, String cause) {
        update((any, now) -> engine.mitigations().liftAll(which, cause, now));
    }

    private void onChange(Mitigation mitigation) {
        changes.add(new Change(mitigation, mitigation.toIncident(), mitigation.describe()));
        queueStep();
    }

    private void onWindow(ClosedWindow window) {
        history.add(window.counts);
        flowsCounted += window.counts.flows;
        if (history.size() > HISTORY) {
            history.remove();
        }
    }

    private void onReports(DeviceId device, List<FlowStats> reports) {
        long now = System.currentTimeMillis();
        synchronized (engine) {
            installer.report(
                    device,
                    reports,
                    (one, packets, millis) -> engine.mitigations().counted(one, packets, millis, now),
                    now);
        }
    }

    private void queueStep() {
        if (stepQueued.compareAndSet(false, true)) {
            loop.execute(() -> {
                stepQueued.set(false);
                step();
            });
        }
    }

    private void step() {
        long now = System.currentTimeMillis();
        List<Change> taken;
        synchronized (engine) {
            taken = List.copyOf(changes);
            changes.clear();
            if (!taken.isEmpty() || plannedBudget != engine.settings().ruleBudget) {
                plan();
            }
        }
        switches.localTables().switches().forEach(device -> connected.putIfAbsent(device, false));
        connected.replaceAll(this::checkConnection);
        installer.enforce(now);
        reconciler.tick(now);
        reconciler.flush(now);
        if (installer.hasRules()) {
            monitor.poll(now);
        }
        taken.forEach(change ->
                incidents.record(change.incident.withRules(installer.rulesOf(change.mitigation)), change.message));
    }

    private void plan() {
        plannedBudget = engine.settings().ruleBudget;
        List<MitigationRule> rules = new ArrayList<>();
        engine.mitigations().active().stream()
                .collect(Collectors.groupingBy(one -> one.port().deviceId()))
                .forEach((device, mitigations) -> {
                    connected.putIfAbsent(device, false);
                    rules.addAll(MitigationRulePlanner.of(mitigations, plannedBudget));
                });
        installer.setPlan(rules);
    }

    private boolean checkConnection(DeviceId device, boolean before) {
        boolean now = !device.uri().getScheme().equals("of") || switches.isConnected(device);
        if (now != before) {
            reconciler.setConnected(device, now);
        }
        return now;
    }
}
