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
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.common.EventLoop;
import org.bulkhead.common.Supervised;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.flow.RuleReport;
import org.bulkhead.common.onos.Channels;
import org.bulkhead.common.onos.FlowRuleSouthbound;
import org.bulkhead.common.onos.Leftovers;
import org.bulkhead.common.onos.TableWatcher;
import org.bulkhead.dosguard.guard.Baseline;
import org.bulkhead.dosguard.guard.Guard;
import org.bulkhead.dosguard.guard.Mitigation;
import org.bulkhead.dosguard.guard.Rule;
import org.bulkhead.dosguard.guard.RulePlan;
import org.bulkhead.dosguard.guard.Settings;
import org.bulkhead.dosguard.guard.Window;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;

/**
 * Runs the guard and carries out what it decides. The switches' threads count under the guard's lock, since a queue
 * would itself be flooded; all that follows from a decision happens on the event loop.
 */
public final class Responder implements Supervised {
    interface GuardCall<T> {
        T apply(Guard guard, long now);
    }

    private static final int HISTORY = 240;

    private final OpenFlowController controller;
    private final Incidents incidents;
    private final Guard guard;
    private final EventLoop loop = new EventLoop("bulkhead-dosguard");
    private final RuleInstaller installer;
    private final Enforcer enforcer;
    private final TableWatcher watcher;
    private final Map<DeviceId, Boolean> connected = new HashMap<>();
    private final AtomicBoolean stepQueued = new AtomicBoolean();
    // These two are guarded by the guard's lock.
    private final List<Incidents.Change> changes = new ArrayList<>();
    private final Deque<Window> history = new ArrayDeque<>();
    private long flowsCounted;
    private int plannedBudget;

    public Responder(
            ApplicationId app,
            FlowRuleService flows,
            OpenFlowController controller,
            Meters meters,
            Incidents incidents,
            boolean singleNode) {
        this.controller = controller;
        this.incidents = incidents;
        Executor thenStep = task -> {
            loop.execute(task);
            queueStep();
        };
        installer = new RuleInstaller(FlowRuleSouthbound.of(flows, thenStep, singleNode));
        enforcer = new Enforcer(app, installer, meters);
        watcher = new TableWatcher(Channels.local(controller), app, installer, loop, this::onReports);
        guard = new Guard(
                Settings.DEFAULTS, new SecureRandom().nextLong(), incidents.lastId(), this::onChange, this::onWindow);
    }

    public TableWatcher watcher() {
        return watcher;
    }

    /** On a cluster, finds the rules that a switch's earlier masters left. Its flood is then found again here. */
    public Leftovers leftovers(BiFunction<RuleInstaller, Executor, Leftovers> maker) {
        Leftovers leftovers = maker.apply(
                installer,
                removal -> loop.execute(() -> {
                    controller
                            .getMasterSwitches()
                            .forEach(sw -> connected.putIfAbsent(DeviceId.deviceId(Dpid.uri(sw.getId())), false));
                    removal.run();
                }));
        watcher.onStray(leftovers::suspect);
        return leftovers;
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
    public void observe(Trunks trunks, TableUse tables) {
        int crowded = tables.smallestCrowded(locked((any, now) -> guard.settings()).tableSize);
        synchronized (guard) {
            guard.setCrowdedTable(crowded);
            guard.mitigations()
                    .liftAll(
                            one -> trunks.contains(one.port()) && !one.isOnlyOfLinkDiscovery(),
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

    private void onReports(DeviceId device, List<RuleReport> reports) {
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
        connected.replaceAll(this::checkConnection);
        enforcer.enforce(now);
        installer.tick(now);
        installer.flush(now);
        if (enforcer.hasRules()) {
            watcher.pollSilentSwitches();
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
        boolean now = !device.uri().getScheme().equals("of") || controller.getSwitch(Dpid.dpid(device.uri())) != null;
        if (now != before) {
            installer.setConnected(device, now);
        }
        return now;
    }
}
