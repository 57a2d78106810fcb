package org.bulkhead.isolation.pipeline;

import java.util.List;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.southbound.api.FlowPriority;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPv6;
import org.onlab.packet.IpAddress;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;

/** The flows that carry ARP or neighbour discovery between two devices, about their own two addresses alone. */
public final class NeighbourFlows {
    private static final short SOLICITATION = 135;
    private static final short ADVERTISEMENT = 136;

    private NeighbourFlows() {}

    /** Adds one direction: the sender asks for its peer's address, and announces its own. */
    public static void add(FlowPlan plan, Detours detours, Route route, IpAddress own, IpAddress peer, long until) {
        for (List<Criterion> messages : own.isIp4() ? arp(own, peer) : discovery(own, peer)) {
            plan.ingress.add(new LabelPath(detours, route, messages, until)
                    .addTo(plan, FlowPriority.NEIGHBOUR_PAIR, FlowPriority.LABEL));
        }
    }

    private static List<List<Criterion>> arp(IpAddress own, IpAddress peer) {
        return List.of(List.of(
                Criteria.matchEthType(Ethernet.TYPE_ARP),
                Criteria.matchArpSpa(own.getIp4Address()),
                Criteria.matchArpTpa(peer.getIp4Address())));
    }

    private static List<List<Criterion>> discovery(IpAddress own, IpAddress peer) {
        Criterion ipv6 = Criteria.matchEthType(Ethernet.TYPE_IPV6);
        Criterion icmp = Criteria.matchIPProtocol(IPv6.PROTOCOL_ICMP6);
        Criterion source = Criteria.matchIPv6Src(own.toIpPrefix());
        return List.of(
                List.of(ipv6, icmp, source, Criteria.matchIcmpv6Type(SOLICITATION), target(peer)),
                List.of(
                        ipv6,
                        icmp,
                        source,
                        Criteria.matchIcmpv6Type(ADVERTISEMENT),
                        target(own),
                        Criteria.matchIPv6Dst(peer.toIpPrefix())));
    }

    private static Criterion target(IpAddress address) {
        return Criteria.matchIPv6NDTargetAddress(address.getIp6Address());
    }
}
