package org.bulkhead.isolation.pipeline;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.isolation.routing.FailoverGroup;
import org.bulkhead.isolation.routing.LabelRouteSelector;
import org.bulkhead.isolation.routing.Labels;
import org.bulkhead.isolation.routing.SelectGroup;
import org.bulkhead.isolation.routing.Split;
import org.bulkhead.isolation.routing.SplitTable;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowTable;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.core.GroupId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.instructions.Instruction;

/**
 * One direction between two stations. The first switch replaces the destination MAC address with a label for the last
 * switch, and the switches in between forward by that label alone. So their flows grow with the number of switches,
 * and not with permits. It needs table 0 alone. Each link that has a detour is entered through a {@link FailoverGroup}.
 */
@RequiredArgsConstructor
public final class LabelPath {
    private final Detours detours;
    /** From a {@link LabelRouteSelector}, so that all paths agree on each switch's next hop. */
    private final Route route;

    private final List<Criterion> packets;
    private final long until;
    private final List<Criterion> ingressMatch = new ArrayList<>();
    private final TrafficTreatment.Builder ingressActions = DefaultTrafficTreatment.builder();
    private final List<Instruction> egressActions = new ArrayList<>();
    /** The ports by which each label reaches the last switch, on its path and on detours. */
    private final SetMultimap<ConnectPoint, MacAddress> ends = LinkedHashMultimap.create();

    private final SetMultimap<ConnectPoint, MacAddress> detourEnds = LinkedHashMultimap.create();
    private Optional<Split> split = Optional.empty();
    private List<Route> branches;

    private boolean restoresSender = true;
    private FlowTable egressTable = FlowTable.INGRESS;
    private QosMarking marking = QosMarking.NONE;

    public LabelPath onlyIf(Criterion atFirstSwitch) {
        ingressMatch.add(atFirstSwitch);
        return this;
    }

    /** Adds an action that sees the frame as it was sent. */
    public LabelPath atFirstSwitch(Instruction action) {
        ingressActions.add(action);
        return this;
    }

    /** Does nothing for a path of one switch. */
    public LabelPath atLastSwitch(Instruction action) {
        egressActions.add(action);
        return this;
    }

    /** Has the last switch send the frames on to this table, from which they must come to the path's own flow. */
    public LabelPath endingIn(FlowTable table) {
        egressTable = table;
        return this;
    }

    public LabelPath marked(QosMarking classMarking) {
        marking = classMarking;
        return this;
    }

    /** For a path whose last flow also serves other senders, so that it cannot put a source MAC address back. */
    public LabelPath sharedBySenders() {
        restoresSender = false;
        return this;
    }

    /** Has the first switch spread the connections over the paths of a split, if there is one. It needs {@link #endingIn}. */
    public LabelPath spread(SplitTable splits, Demand.Kind kind) {
        split = marking.hasClass() ? Optional.empty() : splits.find(kind, route);
        split.ifPresent(found -> branches = splits.routesOf(found, route));
        return this;
    }

    /** Adds the flows after the first switch's to the plan, and returns the first switch's. */
    public PlannedFlow addTo(FlowPlan plan, FlowPriority first, FlowPriority last) {
        Hop start = route.hops.get(0);
        marking.addTo(ingressActions, start.device(), true);
        if (route.hops.size() == 1) {
            deliver(start, route.from.vlan, ingressActions);
        } else {
            FlowParts.retag(ingressActions, route.from.vlan, VlanId.NONE);
            MacAddress label = label(detours.topology.drained());
            split.ifPresentOrElse(
                    found -> addBranches(found, plan),
                    () -> addTransit(route, label, ingressActions.setEthDst(label), plan));
            // A later table knows one label alone, so a permit's flows there do not multiply with its paths.
            addLastFlows(egressTable == FlowTable.INGRESS ? label : label(List.of()), last, plan);
        }
        TrafficSelector.Builder match = FlowParts.sentBy(route.from, packets);
        ingressMatch.forEach(match::add);
        return new PlannedFlow(start.device(), first, match.build(), ingressActions.build(), until);
    }

    private void addBranches(Split found, FlowPlan plan) {
        for (int path = 0; path < branches.size(); path++) {
            // The group's buckets hold the first switch's actions.
            addTransit(branches.get(path), Labels.along(found, path), DefaultTrafficTreatment.builder(), plan);
        }
        ingressActions.group(new GroupId(SelectGroup.idOf(found)));
        plan.selectGroups.add(SelectGroup.idOf(found));
    }

    private void addTransit(Route path, MacAddress label, TrafficTreatment.Builder atStart, FlowPlan plan) {
        forward(path.hops.get(0), label, atStart, plan);
        for (Hop hop : path.hops.subList(1, path.hops.size() - 1)) {
            plan.rest.add(
                    shared(hop, FlowPriority.LABEL, match(hop, label), forward(hop, label, inTransit(hop), plan)));
        }
        ends.put(Iterables.getLast(path.hops).in, label);
    }

    /** A marked frame meets no group again, so at a second failed link it is dropped and cannot loop. */
    private TrafficTreatment.Builder forward(
            Hop hop, MacAddress label, TrafficTreatment.Builder actions, FlowPlan plan) {
        Detours.Detour detour = detours.around(hop, route.to.port).orElse(null);
        if (detour == null) {
            return actions.setOutput(hop.out.port());
        }
        for (Hop next : detour.hops.subList(0, detour.hops.size() - 1)) {
            TrafficSelector.Builder marked = match(next, label).matchEthSrc(detour.group.mark());
            plan.backup.add(
                    shared(next, FlowPriority.DETOUR, marked, inTransit(next).setOutput(next.out.port())));
        }
        if (!hop.in.equals(route.from.port)) {
            TrafficSelector.Builder marked = match(hop, label).add(FailoverGroup.ANY_MARK);
            plan.rest.add(
                    shared(hop, FlowPriority.DETOUR_MISS, marked, inTransit(hop).setOutput(hop.out.port())));
        }
        detourEnds.put(Iterables.getLast(detour.hops).in, label);
        return actions.group(new GroupId(detour.group.id));
    }

    private void addLastFlows(MacAddress label, FlowPriority priority, FlowPlan plan) {
        for (ConnectPoint in : Sets.union(ends.keySet(), detourEnds.keySet())) {
            Hop hop = new Hop(in, route.to.port);
            for (MacAddress arriving : egressTable == FlowTable.INGRESS
                    ? Set.<MacAddress>of()
                    : Sets.union(ends.get(in), detourEnds.get(in))) {
                TrafficTreatment.Builder onwards =
                        DefaultTrafficTreatment.builder().transition(egressTable.id);
                if (!arriving.equals(label)) {
                    onwards.setEthDst(label);
                }
                (ends.containsEntry(in, arriving) ? plan.rest : plan.backup)
                        .add(shared(hop, FlowPriority.LABEL, match(hop, arriving), onwards));
            }
            (ends.containsKey(in) ? plan.rest : plan.backup).add(lastFlow(hop, label, priority));
        }
    }

    private PlannedFlow lastFlow(Hop hop, MacAddress label, FlowPriority priority) {
        // Only this path's packets, so that a revocation holds even if the first switch is out of reach.
        TrafficSelector.Builder match = match(hop, label).matchVlanId(VlanId.NONE);
        packets.forEach(match::add);
        TrafficTreatment.Builder actions = inTransit(hop);
        egressActions.forEach(actions::add);
        if (restoresSender && detourEnds.containsKey(hop.in)) {
            actions.setEthSrc(route.from.mac);
        }
        deliver(hop, VlanId.NONE, actions);
        return new PlannedFlow(hop.device(), priority, match.build(), actions.build(), until);
    }

    private void deliver(Hop hop, VlanId vlan, TrafficTreatment.Builder actions) {
        FlowParts.retag(actions, vlan, route.to.vlan);
        actions.setEthDst(route.to.mac).setOutput(FlowParts.output(hop));
    }

    private TrafficTreatment.Builder inTransit(Hop hop) {
        TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder();
        marking.addTo(actions, hop.device(), false);
        return actions;
    }

    private static TrafficSelector.Builder match(Hop hop, MacAddress label) {
        return DefaultTrafficSelector.builder().matchInPort(hop.in.port()).matchEthDst(label);
    }

    private static PlannedFlow shared(
            Hop hop, FlowPriority priority, TrafficSelector.Builder match, TrafficTreatment.Builder actions) {
        return new PlannedFlow(hop.device(), priority, match.build(), actions.build(), Decision.FOREVER);
    }

    private MacAddress label(List<ConnectPoint> drained) {
        return Labels.towards(route.to.port.deviceId(), egressTable, marking.queue, drained);
    }
}
