package org.bulkhead.dosguard.onos;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.dosguard.guard.Baseline;
import org.bulkhead.dosguard.guard.Guard;
import org.bulkhead.dosguard.guard.Mitigation;
import org.bulkhead.dosguard.guard.Rule;
import org.bulkhead.dosguard.guard.RulePlan;
import org.bulkhead.dosguard.guard.Settings;
import org.bulkhead.dosguard.guard.Window;
import org.bulkhead.net.api.TrunkTracker;
import org.bulkhead.runtime.api.EventLoop;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.Supervised;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.FlowTableMonitor;
import org.bulkhead.southbound.api.SwitchService;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/**
 * Runs the guard and carries out what it decides. The switches' threads count under the guard's lock, since a queue
 * would itself be flooded; all that follows from a decision happens on the event loop.
 */
public final class Responder implements Supervised {
    interface GuardCall<T> {
        T apply(Guard guard, long now);
    }

    private static final int HISTORY = 240;

    private final SwitchService switches;
    private final Incidents incidents;
    private final Guard guard;
    private final EventLoop loop = new EventLoop("bulkhead-dosguard");
    private final FlowReconciler reconciler;
    private final Enforcer enforcer;
    public final FlowTableMonitor monitor;
    private final Map<DeviceId, Boolean> connected = new HashMap<>();
    private final AtomicBoolean stepQueued = new AtomicBoolean();
    // These two are guarded by the guard's lock.
    private final List<Incidents.Change> changes = new ArrayList<>();
    private final Deque<Window> history = new ArrayDeque<>();
    private long flowsCounted;
    private int plannedBudget;

    public Responder(ApplicationId app, SwitchService switches, Meters meters, Incidents incidents, Lifecycle running) {
        this.switches = switches;
        this.incidents = incidents;
        reconciler = switches.newReconciler(
                app,
                task -> {
                    loop.execute(task);
                    queueStep();
                },
                running);
        enforcer = new Enforcer(app, reconciler, meters);
        monitor = new FlowTableMonitor(switches, switches.localTables(), app, reconciler, loop, this::onReports);
        guard = new Guard(
                Settings.DEFAULTS, new SecureRandom().nextLong(), incidents.lastId(), this::onChange, this::onWindow);
    }

    /** On a cluster, ends the mitigations on switches whose packet-ins now go to another node. */
    public void keepOnly(Predicate<DeviceId> ours) {
        synchronized (guard) {
            guard.mitigations()
                    .liftAll(
                            one -> !ours.test(one.port().deviceId()),
                            "its switch has left this node",
                            System.currentTimeMillis());
        }
    }

    boolean admit(ConnectPoint from, boolean trunk, byte[] frame, boolean unparseable) {
        synchronized (guard) {
            long now = System.currentTimeMillis();
            return trunk
                    ? guard.admitFromTrunk(from, frame, unparseable, now)
                    : guard.admit(guard.port(from), frame, unparseable, now);
        }
    }

    public List<Baseline> baselines() {
        return locked((any, now) -> guard.baselines());
    }

    public void restore(Baseline baseline) {
        synchronized (guard) {
            guard.restore(baseline, System.currentTimeMillis());
        }
    }

    public void tick() {
        synchronized (guard) {
            guard.tick(System.currentTimeMillis());
        }
        queueStep();
    }

    /** Tells the guard what ONOS knows about the network. */
    public void observe(TrunkTracker trunks, TableUse tables) {
        int crowded = tables.smallestCrowded(locked((any, now) -> guard.settings()).tableSize);
        synchronized (guard) {
            guard.setCrowdedTable(crowded);
            guard.mitigations()
                    .liftAll(
                            one -> trunks.isTrunk(one.port(), System.currentTimeMillis())
                                    && !one.isOnlyOfLinkDiscovery(),
                            "the port leads to a switch",
                            System.currentTimeMillis());
        }
    }

    <T> T locked(GuardCall<T> call) {
        synchronized (guard) {
            return call.apply(guard, System.currentTimeMillis());
        }
    }

    /** The active mitigations by id, as they stand once every change so far has been acted on. */
    Map<Long, ObjectNode> active() {
        return loop.call(() -> {
            step();
            Map<Mitigation, ObjectNode> found = locked((any, now) ->
                    guard.mitigations().active().stream().collect(Collectors.toMap(one -> one, Mitigation::toJson)));
            Map<Long, ObjectNode> byId = new HashMap<>();
            found.forEach((one, json) -> byId.put(one.id, json.set("rules", enforcer.rulesOf(one))));
            return byId;
        });
    }

    List<String> warnings() {
        return loop.call(enforcer::warnings);
    }

    long flowsCounted() {
        return locked((any, now) -> flowsCounted);
    }

    List<Window> history() {
        return locked((any, now) -> List.copyOf(history));
    }

    @Override
    public Optional<String> fault() {
        return loop.fault();
    }

    @Override
    public void close() {
        synchronized (guard) {
            guard.mitigations().liftAll(one -> true, Incidents.STOPPED, System.currentTimeMillis());
        }
        loop.execute(this::step);
        loop.close();
    }

    private void onChange(Mitigation mitigation) {
        changes.add(new Incidents.Change(mitigation));
        queueStep();
    }

    private void onWindow(Window window) {
        history.add(window);
        flowsCounted += window.flows;
        if (history.size() > HISTORY) {
            history.remove();
        }
    }

    private void onReports(DeviceId device, List<FlowStats> reports) {
        long now = System.currentTimeMillis();
        synchronized (guard) {
            enforcer.report(
                    device,
                    reports,
                    (one, packets, millis) -> guard.mitigations().counted(one, packets, millis, now),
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
        List<Incidents.Change> taken;
        synchronized (guard) {
            taken = List.copyOf(changes);
            changes.clear();
            if (!taken.isEmpty() || plannedBudget != guard.settings().ruleBudget) {
                plan();
            }
        }
        switches.localTables().switches().forEach(device -> connected.putIfAbsent(device, false));
        connected.replaceAll(this::checkConnection);
        enforcer.enforce(now);
        reconciler.tick(now);
        reconciler.flush(now);
        if (enforcer.hasRules()) {
            monitor.poll(now);
        }
        taken.forEach(change -> incidents.record(change, enforcer.rulesOf(change.mitigation)));
    }

    private void plan() {
        plannedBudget = guard.settings().ruleBudget;
        List<Rule> rules = new ArrayList<>();
        guard.mitigations().active().stream()
                .collect(Collectors.groupingBy(one -> one.port().deviceId()))
                .forEach((device, mitigations) -> {
                    connected.putIfAbsent(device, false);
                    rules.addAll(RulePlan.of(mitigations, plannedBudget));
                });
        enforcer.setPlan(rules);
    }

    private boolean checkConnection(DeviceId device, boolean before) {
        boolean now = !device.uri().getScheme().equals("of") || switches.isConnected(device);
        if (now != before) {
            reconciler.setConnected(device, now);
        }
        return now;
    }
}
