package org.bulkhead.isolation.flows;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.pipeline.FlowPlan;
import org.bulkhead.isolation.pipeline.PlannedFlow;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;

/**
 * Changes the route of a plan without loss, when a drain or a split gives it other labels or links. The flows that take frames from trunks come first. Then the others are overwritten, and the old ones go last. A plan that lets anything else in is set at once.
 */
final class MakeBeforeBreakTable extends SharedFlowTable {
    /** For the frames under way, and for a switch's cache. */
    private static final long LINGER_MILLIS = 1_000;

    private static final long OVERLAP_MILLIS = 50;

    private enum Stage {
        NEXT,
        PREVIOUS
    }

    private static final List<Object> SHORTEST_PATHS = List.of(List.of(), Set.of());

    private final FlowReconciler reconciler;
    private final Topology topology;
    /** The drains and groups of each plan that has some. */
    private final Map<Object, List<Object>> routings = new HashMap<>();

    private final SetMultimap<Object, Station> receivers = HashMultimap.create();
    private final Map<Object, Change> changes = new HashMap<>();
    private final Map<Object, Confirmation> lingering = new HashMap<>();

    MakeBeforeBreakTable(ApplicationId app, FlowReconciler reconciler, Topology topology) {
        super(app, reconciler, topology);
        this.reconciler = reconciler;
        this.topology = topology;
    }

    @Override
    void set(Object key, FlowPlan plan, long now) {
        Change change = new Change(plan, List.of(topology.drained(), plan.selectGroups));
        if (change.routing.equals(routings.getOrDefault(key, SHORTEST_PATHS)) || !isRerouteOf(key, plan)) {
            apply(key, change, now);
            return;
        }
        // One that a switch has already must keep its actions for now.
        plan.rest.stream().filter(this::isFromTrunk).map(this::asItIs).forEach(change.next.rest::add);
        super.set(List.of(key, Stage.NEXT), change.next, now);
        changes.put(key, change);
    }

    @Override
    void remove(Object key, long now) {
        super.remove(key, now);
        routings.remove(key);
        receivers.removeAll(key);
        endStage(key, changes, Stage.NEXT, now);
        endStage(key, lingering, Stage.PREVIOUS, now);
    }

    /** Call it at every tick. */
    void advance(long now) {
        for (Object key : List.copyOf(changes.keySet())) {
            if (isInstalled(List.of(key, Stage.NEXT)) && hasGrown(key, now)
                    || flowsOf(key).anyMatch(this::isFromFailedLink)) {
                switchOver(key, now);
            }
        }
        for (Object key : List.copyOf(lingering.keySet())) {
            if (lingering.get(key).isOver(now)) {
                endStage(key, lingering, Stage.PREVIOUS, now);
            }
        }
    }

    /** One switch may take a tree's branch over from another. It begins first, so a few frames come twice and none is lost. */
    private boolean hasGrown(Object key, long now) {
        Change change = changes.get(key);
        if (change.plan.receivers.isEmpty()) {
            return true;
        }
        if (change.growth == null) {
            List<PlannedFlow> growing = Stream.concat(change.plan.ingress.stream(), change.plan.rest.stream())
                    .filter(flow -> flow.doesAllOf(asItIs(flow)))
                    .collect(Collectors.toList());
            change.next.backup.addAll(growing);
            super.set(List.of(key, Stage.NEXT), change.next, now);
            change.growth = new Confirmation(growing.stream(), OVERLAP_MILLIS);
        }
        return change.growth.isOver(now);
    }

    private void switchOver(Object key, long now) {
        Change change = changes.get(key);
        Set<PlannedFlow> kept = Set.copyOf(Lists.newArrayList(Iterables.concat(change.plan.rest, change.plan.backup)));
        FlowPlan previous = new FlowPlan();
        Stream.concat(flowsOf(key), flowsOf(List.of(key, Stage.PREVIOUS)))
                .filter(flow -> isFromTrunk(flow) && !kept.contains(flow))
                .forEach(previous.backup::add);
        Confirmation overwritten =
                new Confirmation(flowsOf(key).filter(flow -> kept.contains(flow) || !isFromTrunk(flow)), LINGER_MILLIS);
        // What the last change left, and this one needs again, must not go in between.
        FlowPlan all = new FlowPlan();
        Stream.concat(previous.backup.stream(), flowsOf(List.of(key, Stage.PREVIOUS)))
                .forEach(all.backup::add);
        super.set(List.of(key, Stage.PREVIOUS), all, now);
        overwrite(key, change, now);
        super.set(List.of(key, Stage.PREVIOUS), previous, now);
        lingering.put(key, overwritten);
    }

    private void apply(Object key, Change change, long now) {
        boolean sameAccess = !lingering.containsKey(key) || isRerouteOf(key, change.plan);
        overwrite(key, change, now);
        if (!sameAccess) {
            endStage(key, lingering, Stage.PREVIOUS, now);
        }
    }

    private void overwrite(Object key, Change change, long now) {
        super.set(key, change.plan, now);
        receivers.replaceValues(key, change.plan.receivers);
        routings.compute(key, (same, old) -> change.routing.equals(SHORTEST_PATHS) ? null : change.routing);
        endStage(key, changes, Stage.NEXT, now);
    }

    private void endStage(Object key, Map<Object, ?> inStage, Stage stage, long now) {
        if (inStage.remove(key) != null) {
            super.remove(List.of(key, stage), now);
        }
    }

    /** Whether the plan lets the same frames in as the owner's flows do, for the same receivers and until the same time. */
    private boolean isRerouteOf(Object key, FlowPlan plan) {
        Map<PlannedFlow, Long> present = entrances(flowsOf(key));
        return !present.isEmpty()
                && plan.receivers.equals(receivers.get(key))
                && present.equals(entrances(Stream.concat(plan.ingress.stream(), plan.rest.stream())));
    }

    private Map<PlannedFlow, Long> entrances(Stream<PlannedFlow> flows) {
        return flows.filter(flow -> flow.input().isPresent() && !isFromTrunk(flow))
                .collect(Collectors.toMap(flow -> flow, flow -> flow.until, Math::max));
    }

    private PlannedFlow asItIs(PlannedFlow flow) {
        return flowsOn(flow.device).getOrDefault(flow, flow).withUntil(flow.until);
    }

    private boolean isFromTrunk(PlannedFlow flow) {
        return flow.input().filter(topology::isTrusted).isPresent();
    }

    /** A switch that has only lost its controller still forwards. */
    private boolean isFromFailedLink(PlannedFlow flow) {
        return isFromTrunk(flow)
                && topology.isConnected(flow.device)
                && !topology.isUp(flow.input().orElseThrow());
    }

    @RequiredArgsConstructor
    private static final class Change {
        final FlowPlan plan;
        final List<Object> routing;
        final FlowPlan next = new FlowPlan();
        Confirmation growth;
    }

    /** Waits until the switches of some flows have confirmed all changes, however long they are away, and then some more. */
    private final class Confirmation {
        private final long millis;
        private final Set<DeviceId> unconfirmed;
        private final Set<DeviceId> awaited = new HashSet<>();
        private long ends = Long.MAX_VALUE;

        Confirmation(Stream<PlannedFlow> flows, long millis) {
            this.millis = millis;
            unconfirmed = flows.map(flow -> flow.device).collect(Collectors.toSet());
        }

        boolean isOver(long now) {
            for (DeviceId device : unconfirmed) {
                if (topology.isConnected(device) && awaited.add(device)) {
                    reconciler.whenSettled(device, () -> {
                        awaited.remove(device);
                        if (topology.isConnected(device)) {
                            unconfirmed.remove(device);
                        }
                    });
                }
            }
            ends = unconfirmed.isEmpty() ? Math.min(ends, now + millis) : ends;
            return now >= ends;
        }
    }
}
