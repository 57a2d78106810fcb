package org.bulkhead.isolation.path;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.model.Hop;
import org.bulkhead.isolation.model.Station;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPv4;
import org.onlab.packet.IPv6;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.TpPort;
import org.onlab.packet.VlanId;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;

/** Turns a connection and its route into switch rules: its virtual network. Not thread-safe. */
public final class PathRules {
    /** OpenFlow's timeouts have 16 bits. Rules that must last longer are renewed. */
    public static final int MAX_SECONDS = 8 * 3600;

    private static final int HASH_BITS = 48;

    private final ApplicationId app;
    private final Spares<Criterion> criteria = new Spares<>(criterion -> criterion);

    /** ONOS's own comparison of treatments overlooks their meters, and so does its list of all instructions. */
    private final Spares<TrafficTreatment> treatments =
            new Spares<>(treatment -> List.of(treatment.allInstructions(), treatment.meters()));

    /** The installer asks again for the very rules that it is told to remove. */
    private Placement last;

    private List<FlowRule> lastRules;

    public PathRules(ApplicationId app) {
        this.app = app;
    }

    /** The hard timeout that makes a switch end a permission by itself, whether or not it has a controller. */
    public static int secondsUntil(long deadline, long now) {
        return (int) Math.max(1, Math.min(MAX_SECONDS, (deadline - now - 1) / 1000 + 1));
    }

    /** The rules of the way there, from the first switch on, and then those of the way back. */
    public List<FlowRule> of(Placement placement) {
        List<Criterion> there = matchDirection(placement, 0);
        List<Criterion> back = matchDirection(placement, placement.firstBack());
        FlowRule[] rules = new FlowRule[2 * placement.firstBack()];
        Arrays.setAll(rules, index -> build(placement, index, placement.isBack(index) ? back : there));
        last = placement;
        lastRules = List.of(rules);
        return lastRules;
    }

    public FlowRule rule(Placement placement, int index) {
        return placement == last ? lastRules.get(index) : build(placement, index, matchDirection(placement, index));
    }

    /** What all the rules in this one's direction match. */
    private List<Criterion> matchDirection(Placement placement, int index) {
        List<Criterion> required = new ArrayList<>();
        Consumer<Criterion> require = criterion -> required.add(criteria.share(criterion));
        require.accept(Criteria.matchEthSrc(placement.sender(index).mac));
        matchAddresses(placement.direction(index), require);
        matchProtocol(placement.direction(index), placement.isBack(index), require);
        return required;
    }

    private FlowRule build(Placement placement, int index, List<Criterion> direction) {
        Hop hop = placement.hop(index);
        Station receiver = placement.receiver(index);
        VlanId vlan = placement.vlan(index);
        TrafficSelector.Builder match = DefaultTrafficSelector.builder()
                .add(criteria.share(Criteria.matchInPort(hop.in.port())))
                .add(criteria.share(Criteria.matchVlanId(vlan)));
        direction.forEach(match::add);
        TrafficTreatment.Builder actions = retag(vlan, placement.isLast(index) ? receiver.vlan : VlanId.NONE);
        if (placement.isLast(index) || placement.route.endsAtFirewall(hop)) {
            // Whatever MAC address the sender chose, no other device on that port gets the frame.
            actions.setEthDst(receiver.mac);
        }
        placement.marking.addTo(actions, hop.device(), placement.isFirst(index));
        actions.setOutput(hop.out.equals(hop.in) ? PortNumber.IN_PORT : hop.out.port());
        return DefaultFlowRule.builder()
                .withCookie(cookie(placement, index))
                .forDevice(hop.device())
                .withPriority(placement.band.priority())
                .withSelector(match.build())
                .withTreatment(treatments.share(actions.build()))
                .withHardTimeout(placement.seconds)
                // The timeout still reaches the switch. This only stops ONOS from timing the rule as well, which
                // it does from the rule's first installation even after a renewal.
                .makePermanent()
                .build();
    }

    /** The app's id and a hash of the match, like ONOS's own, but wider and without printing the match first. */
    private long cookie(Placement placement, int index) {
        Connection direction = placement.direction(index);
        ConnectPoint in = placement.hop(index).in;
        long hash = Hashing.murmur3_128()
                .newHasher()
                .putInt(in.deviceId().hashCode())
                .putLong(in.port().toLong())
                .putInt(placement.band.priority())
                .putShort(placement.vlan(index).toShort())
                .putLong(placement.sender(index).mac.toLong())
                .putInt(direction.protocol.ordinal())
                .putBytes(direction.source.toOctets())
                .putBytes(direction.destination.toOctets())
                .putInt(direction.sourcePort)
                .putInt(direction.destinationPort)
                .putBoolean(!direction.protocol.hasPorts() && placement.isBack(index))
                .hash()
                .asLong();
        return (long) app.id() << HASH_BITS | hash >>> Long.SIZE - HASH_BITS;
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

    private static void matchAddresses(Connection connection, Consumer<Criterion> require) {
        boolean v4 = connection.source.isIp4();
        IpPrefix source = connection.source.toIpPrefix();
        IpPrefix destination = connection.destination.toIpPrefix();
        require.accept(Criteria.matchEthType(v4 ? Ethernet.TYPE_IPV4 : Ethernet.TYPE_IPV6));
        require.accept(v4 ? Criteria.matchIPSrc(source) : Criteria.matchIPv6Src(source));
        require.accept(v4 ? Criteria.matchIPDst(destination) : Criteria.matchIPv6Dst(destination));
    }

    private static void matchProtocol(Connection connection, boolean reply, Consumer<Criterion> require) {
        if (connection.protocol.hasPorts()) {
            boolean tcp = connection.protocol == Protocol.TCP;
            require.accept(Criteria.matchIPProtocol(tcp ? IPv4.PROTOCOL_TCP : IPv4.PROTOCOL_UDP));
            port(connection.sourcePort)
                    .map(tcp ? Criteria::matchTcpSrc : Criteria::matchUdpSrc)
                    .ifPresent(require);
            port(connection.destinationPort)
                    .map(tcp ? Criteria::matchTcpDst : Criteria::matchUdpDst)
                    .ifPresent(require);
        } else if (connection.source.isIp4()) {
            require.accept(Criteria.matchIPProtocol(IPv4.PROTOCOL_ICMP));
            require.accept(Criteria.matchIcmpType(reply ? ICMP.TYPE_ECHO_REPLY : ICMP.TYPE_ECHO_REQUEST));
        } else {
            require.accept(Criteria.matchIPProtocol(IPv6.PROTOCOL_ICMP6));
            require.accept(Criteria.matchIcmpv6Type(reply ? ICMP6.ECHO_REPLY : ICMP6.ECHO_REQUEST));
        }
    }

    private static Optional<TpPort> port(int number) {
        return number == Connection.ANY_PORT ? Optional.empty() : Optional.of(TpPort.tpPort(number));
    }
}
