package org.bulkhead.isolation.pipeline.conntrack;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.access.TargetRange;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.pipeline.FlowParts;
import org.bulkhead.isolation.pipeline.PlannedFlow;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowTable;
import org.onlab.packet.IpAddress;
import org.onlab.packet.TpPort;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.instructions.Instruction;

/** The flows that find a packet's target group. All permits for that group share them. */
final class GroupFlows {
    /** In the metadata of an ICMP error, in place of a group's id. */
    static final long ERRORS = 1;

    private static final List<Integer> ERROR_TYPES_4 = List.of(3, 11, 12);
    private static final List<Integer> ERROR_TYPES_6 = List.of(1, 2, 3, 4);

    private GroupFlows() {}

    /** For a switch at either end of a path. */
    static List<PlannedFlow> classify(DeviceId device, TargetGroup group) {
        List<PlannedFlow> flows = new ArrayList<>();
        flows.add(new PlannedFlow(
                device,
                FlowPriority.TRACKED_ENTRY,
                FlowParts.selector(List.of(etherType(group))),
                DefaultTrafficTreatment.builder()
                        .transition(FlowTable.DESTINATION.id)
                        .build(),
                Decision.FOREVER));
        for (TargetRange block : group.blocks) {
            flows.add(tag(device, FlowPriority.DESTINATION_GROUP, match(block, false), group.id, FlowTable.REQUEST));
            flows.add(tag(device, FlowPriority.SOURCE_GROUP, match(block, true), group.id, FlowTable.REPLY));
        }
        errors(group).forEach(type -> flows.add(tag(device, FlowPriority.SOURCE_GROUP, type, ERRORS, FlowTable.REPLY)));
        return flows;
    }

    /** Has the server's switch look up whatever the server sends that may be a reply, or an error about a request. */
    static List<PlannedFlow> lookUp(Station server, TargetGroup group, Instruction lookUp) {
        TrafficTreatment actions = DefaultTrafficTreatment.builder().add(lookUp).build();
        return Stream.concat(group.blocks.stream().map(block -> match(block, true)), errors(group))
                .map(packets -> new PlannedFlow(
                        server.port.deviceId(),
                        FlowPriority.TRACKED_LOOKUP,
                        FlowParts.sentBy(server, packets).build(),
                        actions,
                        Decision.FOREVER))
                .collect(Collectors.toList());
    }

    private static PlannedFlow tag(
            DeviceId device, FlowPriority priority, List<Criterion> packets, long id, FlowTable next) {
        TrafficTreatment actions = DefaultTrafficTreatment.builder()
                .writeMetadata(id, -1)
                .transition(next.id)
                .build();
        return new PlannedFlow(device, priority, FlowParts.selector(packets), actions, Decision.FOREVER);
    }

    private static Stream<List<Criterion>> errors(TargetGroup group) {
        boolean v4 = group.version() == IpAddress.Version.INET;
        return (v4 ? ERROR_TYPES_4 : ERROR_TYPES_6)
                .stream()
                        .map(type -> ImmutableList.<Criterion>builder()
                                .add(etherType(group))
                                .addAll(FlowParts.icmp(v4, type.shortValue()))
                                .build());
    }

    private static Criterion etherType(TargetGroup group) {
        return FlowParts.etherType(group.blocks.get(0).addresses.address());
    }

    /** No block has port 0, so none matches a fragment, whose ports a switch reads as 0. */
    private static List<Criterion> match(TargetRange block, boolean reply) {
        List<Criterion> match = new ArrayList<>(FlowParts.protocol(block.protocol, block.addresses.isIp4(), reply));
        match.add(FlowParts.etherType(block.addresses.address()));
        match.add(reply ? FlowParts.source(block.addresses) : FlowParts.destination(block.addresses));
        if (block.protocol.hasPorts()) {
            match.add(ports(block, reply));
        }
        return match;
    }

    private static Criterion ports(TargetRange block, boolean source) {
        TpPort port = TpPort.tpPort(block.firstPort);
        TpPort mask = TpPort.tpPort(TpPort.MAX_PORT - (block.lastPort - block.firstPort));
        boolean one = block.firstPort == block.lastPort;
        if (block.protocol == Protocol.TCP) {
            return source
                    ? one ? Criteria.matchTcpSrc(port) : Criteria.matchTcpSrcMasked(port, mask)
                    : one ? Criteria.matchTcpDst(port) : Criteria.matchTcpDstMasked(port, mask);
        }
        return source
                ? one ? Criteria.matchUdpSrc(port) : Criteria.matchUdpSrcMasked(port, mask)
                : one ? Criteria.matchUdpDst(port) : Criteria.matchUdpDstMasked(port, mask);
    }
}
