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
import org.onlab.packet.IpAddress;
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
        List<Criterion> match = new ArrayList<>(List.of(
                etherType(packets.source),
                source(packets.source.toIpPrefix()),
                destination(packets.destination.toIpPrefix())));
        match.addAll(protocol(packets.protocol, packets.source.isIp4(), reply));
        if (packets.protocol.hasPorts()) {
            boolean tcp = packets.protocol == Protocol.TCP;
            port(packets.sourcePort)
                    .map(tcp ? Criteria::matchTcpSrc : Criteria::matchUdpSrc)
                    .ifPresent(match::add);
            port(packets.destinationPort)
                    .map(tcp ? Criteria::matchTcpDst : Criteria::matchUdpDst)
                    .ifPresent(match::add);
        }
        return match;
    }

    public static Criterion etherType(IpAddress family) {
        return Criteria.matchEthType(family.isIp4() ? Ethernet.TYPE_IPV4 : Ethernet.TYPE_IPV6);
    }

    public static Criterion source(IpPrefix prefix) {
        return prefix.isIp4() ? Criteria.matchIPSrc(prefix) : Criteria.matchIPv6Src(prefix);
    }

    public static Criterion destination(IpPrefix prefix) {
        return prefix.isIp4() ? Criteria.matchIPDst(prefix) : Criteria.matchIPv6Dst(prefix);
    }

    public static List<Criterion> protocol(Protocol protocol, boolean v4, boolean reply) {
        if (protocol != Protocol.ICMP) {
            return List.of(Criteria.matchIPProtocol((short) protocol.number));
        }
        return v4
                ? icmp(true, reply ? ICMP.TYPE_ECHO_REPLY : ICMP.TYPE_ECHO_REQUEST)
                : icmp(false, reply ? ICMP6.ECHO_REPLY : ICMP6.ECHO_REQUEST);
    }

    public static List<Criterion> icmp(boolean v4, short type) {
        return v4
                ? List.of(Criteria.matchIPProtocol(IPv4.PROTOCOL_ICMP), Criteria.matchIcmpType(type))
                : List.of(Criteria.matchIPProtocol(IPv6.PROTOCOL_ICMP6), Criteria.matchIcmpv6Type(type));
    }

    public static TrafficSelector selector(List<Criterion> packets) {
        TrafficSelector.Builder match = DefaultTrafficSelector.builder();
        packets.forEach(match::add);
        return match.build();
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
