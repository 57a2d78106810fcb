package org.bulkhead.isolation.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPv4;
import org.onlab.packet.IPv6;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.TpPort;
import org.onlab.packet.VlanId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;

/** The matches and actions that all pipelines use. */
public final class FlowParts {
    private FlowParts() {}

    /** The packets of one direction. For a ping, {@code reply} tells echo replies from requests. */
    public static List<Criterion> match(FiveTuple packets, boolean reply) {
        boolean v4 = packets.source.isIp4();
        IpPrefix source = packets.source.toIpPrefix();
        IpPrefix destination = packets.destination.toIpPrefix();
        List<Criterion> match = new ArrayList<>();
        match.add(Criteria.matchEthType(v4 ? Ethernet.TYPE_IPV4 : Ethernet.TYPE_IPV6));
        match.add(v4 ? Criteria.matchIPSrc(source) : Criteria.matchIPv6Src(source));
        match.add(v4 ? Criteria.matchIPDst(destination) : Criteria.matchIPv6Dst(destination));
        if (packets.protocol.hasPorts()) {
            boolean tcp = packets.protocol == Protocol.TCP;
            match.add(Criteria.matchIPProtocol(tcp ? IPv4.PROTOCOL_TCP : IPv4.PROTOCOL_UDP));
            port(packets.sourcePort)
                    .map(tcp ? Criteria::matchTcpSrc : Criteria::matchUdpSrc)
                    .ifPresent(match::add);
            port(packets.destinationPort)
                    .map(tcp ? Criteria::matchTcpDst : Criteria::matchUdpDst)
                    .ifPresent(match::add);
        } else if (v4) {
            match.add(Criteria.matchIPProtocol(IPv4.PROTOCOL_ICMP));
            match.add(Criteria.matchIcmpType(reply ? ICMP.TYPE_ECHO_REPLY : ICMP.TYPE_ECHO_REQUEST));
        } else {
            match.add(Criteria.matchIPProtocol(IPv6.PROTOCOL_ICMP6));
            match.add(Criteria.matchIcmpv6Type(reply ? ICMP6.ECHO_REPLY : ICMP6.ECHO_REQUEST));
        }
        return match;
    }

    /** These packets, as a station sends them into its switch. */
    public static TrafficSelector.Builder sentBy(Station sender, List<Criterion> packets) {
        TrafficSelector.Builder match = DefaultTrafficSelector.builder()
                .matchInPort(sender.port.port())
                .matchVlanId(sender.vlan)
                .matchEthSrc(sender.mac);
        packets.forEach(match::add);
        return match;
    }

    public static void retag(TrafficTreatment.Builder actions, VlanId from, VlanId to) {
        if (from.equals(to)) {
            return;
        }
        if (to.equals(VlanId.NONE)) {
            actions.popVlan();
        } else {
            (from.equals(VlanId.NONE) ? actions.pushVlan() : actions).setVlanId(to);
        }
    }

    /** A switch drops what is sent to its input port by number. */
    public static PortNumber output(Hop hop) {
        return hop.out.equals(hop.in) ? PortNumber.IN_PORT : hop.out.port();
    }

    private static Optional<TpPort> port(int number) {
        return number == FiveTuple.ANY_PORT ? Optional.empty() : Optional.of(TpPort.tpPort(number));
    }
}
