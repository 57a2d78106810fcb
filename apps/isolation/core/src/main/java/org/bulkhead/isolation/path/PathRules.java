package org.bulkhead.isolation.path;

import java.util.ArrayList;
import java.util.List;
import org.bulkhead.common.flow.Band;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Hop;
import org.bulkhead.isolation.model.Route;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPv4;
import org.onlab.packet.IPv6;
import org.onlab.packet.TpPort;
import org.onlab.packet.VlanId;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;

/** Turns a connection and its route into switch rules: its virtual network. */
public final class PathRules {
    /** OpenFlow's timeouts have 16 bits. Rules that must last longer are renewed. */
    public static final int MAX_SECONDS = 8 * 3600;

    private final ApplicationId app;

    public PathRules(ApplicationId app) {
        this.app = app;
    }

    /** The hard timeout that makes a switch end a permission by itself, whether or not it has a controller. */
    public static int secondsUntil(long deadline, long now) {
        return (int) Math.max(1, Math.min(MAX_SECONDS, (deadline - now - 1) / 1000 + 1));
    }

    /** The rules of the way there, from the first switch on, and then those of the way back. */
    public List<FlowRule> of(Connection connection, Route route, int seconds) {
        List<FlowRule> rules = new ArrayList<>();
        addOneWay(rules, connection, route, false, seconds);
        addOneWay(rules, connection.reverse(), route.reverse(), true, seconds);
        return rules;
    }

    private void addOneWay(List<FlowRule> rules, Connection connection, Route route, boolean reply, int seconds) {
        for (int i = 0; i < route.hops.size(); i++) {
            Hop hop = route.hops.get(i);
            boolean last = i == route.hops.size() - 1;
            // Tags exist only on access ports. Addresses are unique on the campus, so trunks need none.
            VlanId vlan = i == 0 ? route.from.vlan : VlanId.NONE;
            TrafficSelector.Builder match = match(connection, reply)
                    .matchInPort(hop.in.port())
                    .matchVlanId(vlan)
                    .matchEthSrc(route.from.mac);
            TrafficTreatment.Builder actions = retag(vlan, last ? route.to.vlan : VlanId.NONE);
            if (last) {
                // Whatever MAC address the sender chose, no other device on that port gets the frame.
                actions.setEthDst(route.to.mac);
            }
            actions.setOutput(hop.out.equals(hop.in) ? PortNumber.IN_PORT : hop.out.port());
            rules.add(DefaultFlowRule.builder()
                    .fromApp(app)
                    .forDevice(hop.device())
                    .withPriority(Band.CONNECTION.priority())
                    .withSelector(match.build())
                    .withTreatment(actions.build())
                    .withHardTimeout(seconds)
                    // The timeout still reaches the switch. This only stops ONOS from timing the rule as well, which
                    // it does from the rule's first installation even after a renewal.
                    .makePermanent()
                    .build());
        }
    }

    private static TrafficTreatment.Builder retag(VlanId from, VlanId to) {
        TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder();
        if (from.equals(to)) {
            return actions;
        }
        if (to.equals(VlanId.NONE)) {
            return actions.popVlan();
        }
        return (from.equals(VlanId.NONE) ? actions.pushVlan() : actions).setVlanId(to);
    }

    private static TrafficSelector.Builder match(Connection connection, boolean reply) {
        boolean v4 = connection.source.isIp4();
        TrafficSelector.Builder match = DefaultTrafficSelector.builder();
        if (v4) {
            match.matchEthType(Ethernet.TYPE_IPV4)
                    .matchIPSrc(connection.source.toIpPrefix())
                    .matchIPDst(connection.destination.toIpPrefix());
        } else {
            match.matchEthType(Ethernet.TYPE_IPV6)
                    .matchIPv6Src(connection.source.toIpPrefix())
                    .matchIPv6Dst(connection.destination.toIpPrefix());
        }
        TpPort from = TpPort.tpPort(connection.sourcePort);
        TpPort to = TpPort.tpPort(connection.destinationPort);
        switch (connection.protocol) {
            case TCP:
                return match.matchIPProtocol(IPv4.PROTOCOL_TCP)
                        .matchTcpSrc(from)
                        .matchTcpDst(to);
            case UDP:
                return match.matchIPProtocol(IPv4.PROTOCOL_UDP)
                        .matchUdpSrc(from)
                        .matchUdpDst(to);
            default:
                return v4
                        ? match.matchIPProtocol(IPv4.PROTOCOL_ICMP)
                                .matchIcmpType(reply ? ICMP.TYPE_ECHO_REPLY : ICMP.TYPE_ECHO_REQUEST)
                        : match.matchIPProtocol(IPv6.PROTOCOL_ICMP6)
                                .matchIcmpv6Type(reply ? ICMP6.ECHO_REPLY : ICMP6.ECHO_REQUEST);
        }
    }
}
