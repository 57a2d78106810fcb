package org.bulkhead.isolation.pipeline;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.isolation.routing.FailoverGroup;
import org.bulkhead.isolation.routing.LabelRouteSelector;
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
    /** A locally administered prefix, followed by a hash. */
    private static final long LABEL_PREFIX = 0x0a48L << Integer.SIZE;

    private final Detours detours;
    /** From a {@link LabelRouteSelector}, so that all paths agree on each switch's next hop. */
    private final Route route;

    private final List<Criterion> packets;
    private final long until;
    private final List<Criterion> ingressMatch = new ArrayList<>();
    private final TrafficTreatment.Builder ingressActions = DefaultTrafficTreatment.builder();
    private final List<Instruction> egressActions = new ArrayList<>();
    /** The ports by which detours reach the last switch. */
    private final Set<ConnectPoint> detourEnds = new LinkedHashSet<>();

    private boolean restoresSender = true;
    private FlowTable egressTable = FlowTable.INGRESS;
    private QosMarking marking = QosMarking.NONE;

    public static boolean isLabel(MacAddress destination) {
        return destination.toLong() >>> Integer.SIZE == LABEL_PREFIX >>> Integer.SIZE;
    }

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

    /** Adds the flows after the first switch's to the plan, and returns the first switch's. */
    public PlannedFlow addTo(FlowPlan plan, FlowPriority first, FlowPriority last) {
        List<Hop> hops = route.hops;
        Hop start = hops.get(0);
        Hop end = Iterables.getLast(hops);
        MacAddress label = label();

        marking.addTo(ingressActions, start.device(), true);
        if (start == end) {
            deliver(end, route.from.vlan, ingressActions);
        } else {
            FlowParts.retag(ingressActions, route.from.vlan, VlanId.NONE);
            forward(start, label, ingressActions.setEthDst(label), plan);
            for (Hop hop : hops.subList(1, hops.size() - 1)) {
                TrafficTreatment.Builder actions = forward(hop, label, inTransit(hop), plan);
                plan.rest.add(shared(hop, FlowPriority.LABEL, match(hop, label), actions));
            }
            addLastFlows(end, label, last, plan.rest);
            detourEnds.stream()
                    .filter(in -> !in.equals(end.in))
                    .forEach(in -> addLastFlows(new Hop(in, end.out), label, last, plan.backup));
        }
        TrafficSelector.Builder match = FlowParts.sentBy(route.from, packets);
        ingressMatch.forEach(match::add);
        return new PlannedFlow(start.device(), first, match.build(), ingressActions.build(), until);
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
        if (hop != route.hops.get(0)) {
            TrafficSelector.Builder marked = match(hop, label).add(FailoverGroup.ANY_MARK);
            plan.rest.add(
                    shared(hop, FlowPriority.DETOUR_MISS, marked, inTransit(hop).setOutput(hop.out.port())));
        }
        detourEnds.add(Iterables.getLast(detour.hops).in);
        return actions.group(new GroupId(detour.group.id));
    }

    private void addLastFlows(Hop hop, MacAddress label, FlowPriority priority, List<PlannedFlow> flows) {
        if (egressTable != FlowTable.INGRESS) {
            TrafficTreatment.Builder onwards = DefaultTrafficTreatment.builder().transition(egressTable.id);
            flows.add(shared(hop, FlowPriority.LABEL, match(hop, label), onwards));
        }
        // Only this path's packets, so that a revocation holds even if the first switch is out of reach.
        TrafficSelector.Builder match = match(hop, label).matchVlanId(VlanId.NONE);
        packets.forEach(match::add);
        TrafficTreatment.Builder actions = inTransit(hop);
        egressActions.forEach(actions::add);
        if (restoresSender && detourEnds.contains(hop.in)) {
            actions.setEthSrc(route.from.mac);
        }
        deliver(hop, VlanId.NONE, actions);
        flows.add(new PlannedFlow(hop.device(), priority, match.build(), actions.build(), until));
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

    /** It stands for all that the switches must know without reading the packet. */
    private MacAddress label() {
        return MacAddress.valueOf(LABEL_PREFIX
                | Hashing.murmur3_32(marking.queue << Byte.SIZE | egressTable.id)
                        .hashUnencodedChars(route.to.port.deviceId().toString())
                        .padToLong());
    }
}
