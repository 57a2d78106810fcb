package org.bulkhead.isolation.pipeline;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.routing.LabelRouteSelector;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowTable;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.instructions.Instruction;

/**
 * One direction between two stations. The first switch replaces the destination MAC address with a label for the last
 * switch, and the switches in between forward by that label alone. So their flows grow with the number of switches,
 * and not with permits. It needs table 0 alone.
 */
@RequiredArgsConstructor
public final class LabelPath {
    /** A locally administered prefix, followed by a hash. */
    private static final long LABEL_PREFIX = 0x0a48L << Integer.SIZE;

    /** From a {@link LabelRouteSelector}, so that all paths agree on each switch's next hop. */
    private final Route route;

    private final List<Criterion> packets;
    private final long until;
    private final List<Criterion> ingressMatch = new ArrayList<>();
    private final TrafficTreatment.Builder ingressActions = DefaultTrafficTreatment.builder();
    private final List<Instruction> egressActions = new ArrayList<>();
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

    /** Adds the flows after the first switch's to the plan, and returns the first switch's. */
    public PlannedFlow addTo(FlowPlan plan, FlowPriority first, FlowPriority last) {
        List<Hop> hops = route.hops;
        MacAddress label = label();
        for (Hop hop : hops.subList(1, hops.size())) {
            TrafficSelector.Builder match =
                    DefaultTrafficSelector.builder().matchInPort(hop.in.port()).matchEthDst(label);
            TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder();
            marking.addTo(actions, hop.device(), false);
            if (hop != Iterables.getLast(hops)) {
                plan.rest.add(byLabel(hop, match, actions.setOutput(hop.out.port())));
                continue;
            }
            if (egressTable != FlowTable.INGRESS) {
                plan.rest.add(
                        byLabel(hop, match, DefaultTrafficTreatment.builder().transition(egressTable.id)));
            }
            // Only this path's packets, so that a revocation holds even if the first switch is out of reach.
            packets.forEach(match::add);
            match.matchVlanId(VlanId.NONE);
            egressActions.forEach(actions::add);
            plan.rest.add(
                    new PlannedFlow(hop.device(), last, match.build(), leave(hop, VlanId.NONE, label, actions), until));
        }
        TrafficSelector.Builder match = FlowParts.sentBy(route.from, packets);
        ingressMatch.forEach(match::add);
        Hop start = hops.get(0);
        marking.addTo(ingressActions, start.device(), true);
        return new PlannedFlow(
                start.device(), first, match.build(), leave(start, route.from.vlan, label, ingressActions), until);
    }

    private static PlannedFlow byLabel(Hop hop, TrafficSelector.Builder match, TrafficTreatment.Builder actions) {
        return new PlannedFlow(hop.device(), FlowPriority.LABEL, match.build(), actions.build(), Decision.FOREVER);
    }

    private TrafficTreatment leave(Hop hop, VlanId vlan, MacAddress label, TrafficTreatment.Builder actions) {
        boolean last = hop == Iterables.getLast(route.hops);
        FlowParts.retag(actions, vlan, last ? route.to.vlan : VlanId.NONE);
        return actions.setEthDst(last ? route.to.mac : label)
                .setOutput(FlowParts.output(hop))
                .build();
    }

    /** It stands for all that the switches must know without reading the packet. */
    private MacAddress label() {
        return MacAddress.valueOf(LABEL_PREFIX
                | Hashing.murmur3_32(marking.queue << Byte.SIZE | egressTable.id)
                        .hashUnencodedChars(route.to.port.deviceId().toString())
                        .padToLong());
    }
}
