package org.bulkhead.isolation.pipeline;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.routing.LabelRouteSelector;
import org.bulkhead.southbound.api.FlowPriority;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.instructions.Instruction;

/**
 * One direction between two stations. The first switch replaces the destination MAC address with the last switch's
 * label, and the switches in between forward by that label alone. So their flows grow with the number of switches, and
 * not with permits. It needs table 0 alone.
 */
@RequiredArgsConstructor
public final class LabelPath {
    /** A locally administered prefix, followed by a hash of the switch's id. */
    private static final long LABEL_PREFIX = 0x0a48L << Integer.SIZE;

    /** From a {@link LabelRouteSelector}, so that all paths agree on each switch's next hop. */
    private final Route route;

    private final List<Criterion> packets;
    private final long until;
    private final List<Criterion> ingressMatch = new ArrayList<>();
    private final TrafficTreatment.Builder ingressActions = DefaultTrafficTreatment.builder();
    private final List<Instruction> egressActions = new ArrayList<>();

    public LabelPath onlyIf(Criterion atFirstSwitch) {
        ingressMatch.add(atFirstSwitch);
        return this;
    }

    /** Adds actions that see the frame as it was sent. */
    public LabelPath atFirstSwitch(Consumer<TrafficTreatment.Builder> actions) {
        actions.accept(ingressActions);
        return this;
    }

    /** Does nothing for a path of one switch. */
    public LabelPath atLastSwitch(Instruction action) {
        egressActions.add(action);
        return this;
    }

    /** Adds the flows after the first switch's to the plan, and returns the first switch's. */
    public PlannedFlow addTo(FlowPlan plan, FlowPriority first, FlowPriority last) {
        List<Hop> hops = route.hops;
        for (Hop hop : hops.subList(1, hops.size())) {
            TrafficSelector.Builder match =
                    DefaultTrafficSelector.builder().matchInPort(hop.in.port()).matchEthDst(label());
            TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder();
            if (hop == Iterables.getLast(hops)) {
                // Only this path's packets, so that a revocation holds even if the first switch is out of reach.
                packets.forEach(match::add);
                match.matchVlanId(VlanId.NONE);
                egressActions.forEach(actions::add);
                plan.rest.add(
                        new PlannedFlow(hop.device(), last, match.build(), leave(hop, VlanId.NONE, actions), until));
            } else {
                plan.rest.add(new PlannedFlow(
                        hop.device(),
                        FlowPriority.LABEL,
                        match.build(),
                        actions.setOutput(hop.out.port()).build(),
                        Decision.FOREVER));
            }
        }
        TrafficSelector.Builder match = FlowParts.sentBy(route.from, packets);
        ingressMatch.forEach(match::add);
        return new PlannedFlow(
                hops.get(0).device(), first, match.build(), leave(hops.get(0), route.from.vlan, ingressActions), until);
    }

    private TrafficTreatment leave(Hop hop, VlanId vlan, TrafficTreatment.Builder actions) {
        boolean last = hop == Iterables.getLast(route.hops);
        FlowParts.retag(actions, vlan, last ? route.to.vlan : VlanId.NONE);
        return actions.setEthDst(last ? route.to.mac : label())
                .setOutput(FlowParts.output(hop))
                .build();
    }

    private MacAddress label() {
        return MacAddress.valueOf(LABEL_PREFIX
                | Hashing.murmur3_32()
                        .hashUnencodedChars(route.to.port.deviceId().toString())
                        .padToLong());
    }
}
