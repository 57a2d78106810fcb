package org.bulkhead.isolation.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.routing.Labels;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.MacAddress;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;

/** The frames of one sender that belong to no connection and go to the same receivers. One flow can match them. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class FrameClass {
    /** LLC, and the tags that switches look past in different ways. */
    private static final Set<Integer> UNMATCHABLE = Set.of(0, HeaderConstants.VLAN, 0x88a8, 0x9100);

    public final Station sender;
    public final MacAddress destination;
    /** 0 for LLC. */
    public final int etherType;
    /** For IP of a {@link Protocol}, from any port. */
    public final Optional<FiveTuple> packets;

    public static FrameClass of(Station sender, Frame frame) {
        boolean isPacket = frame.kind() == Frame.Kind.DATA || frame.kind() == Frame.Kind.ECHO_REPLY;
        int type = frame.etherType() < HeaderConstants.FIRST_ETHER_TYPE ? 0 : frame.etherType();
        return new FrameClass(
                sender,
                frame.destinationMac(),
                type,
                Optional.ofNullable(frame.connection()).filter(any -> isPacket).map(FiveTuple::fromAnyPort));
    }

    /** False where a flow would match other frames too, or where its frames would follow a label. */
    public boolean canHaveFlows() {
        boolean isIp = Set.of(HeaderConstants.IPV4, HeaderConstants.IPV6, HeaderConstants.ARP)
                .contains(etherType);
        return !Labels.isLabel(destination)
                && (isIp
                        ? packets.filter(each -> each.protocol != Protocol.ICMP).isPresent()
                        : !UNMATCHABLE.contains(etherType));
    }

    List<Criterion> match() {
        List<Criterion> match = new ArrayList<>(
                packets.map(each -> FlowParts.match(each, false)).orElse(List.of(Criteria.matchEthType(etherType))));
        match.add(Criteria.matchEthDst(destination));
        return match;
    }

    @Override
    public String toString() {
        return sender + " > " + destination + " "
                + packets.map(Object::toString).orElse(Integer.toString(etherType));
    }
}
