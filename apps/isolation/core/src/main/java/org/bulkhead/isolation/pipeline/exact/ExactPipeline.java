package org.bulkhead.isolation.pipeline.exact;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.pipeline.FlowParts;
import org.bulkhead.isolation.pipeline.PathFlows;
import org.bulkhead.isolation.pipeline.Pipeline;
import org.bulkhead.isolation.pipeline.QosMarking;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.InstalledFlow;
import org.onlab.packet.VlanId;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.GroupId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criterion;

/** Gives each 5-tuple flows of its own, in table 0 alone, so it serves any OpenFlow 1.3 switch. Not thread-safe. */
@RequiredArgsConstructor
public final class ExactPipeline implements Pipeline {

    private static final int HASH_BITS = 48;
    private static final Map<PathType, FlowPriority> PRIORITIES = Map.of(
            PathType.EXACT,
            FlowPriority.CONNECTION,
            PathType.PROACTIVE,
            FlowPriority.PROACTIVE,
            PathType.STEERED,
            FlowPriority.STEERING,
            PathType.BYPASS,
            FlowPriority.BYPASS);

    @Getter
    private final ApplicationId app;

    /** The reconciler asks for the flows of one path several times in a row. */
    private ExactFlows last;

    private List<FlowRule> lastRules;

    @Override
    public PathType pathTypeFor(Permit permit) {
        if (permit.decision.inspection != Inspection.NONE) {
            return PathType.STEERED;
        }
        return permit.proactive ? PathType.PROACTIVE : PathType.EXACT;
    }

    @Override
    public boolean allows(Permit permit, PathType type) {
        if (type == PathType.BYPASS) {
            return permit.decision.inspection == Inspection.STATEFUL;
        }
        return type == pathTypeFor(permit) || type == PathType.EXACT && permit.decision.inspection == Inspection.NONE;
    }

    @Override
    public PathFlows flowsFor(Permit permit, PathType type, Route route, QosMarking marking, long now) {
        FiveTuple match = type.coversAnyPort() ? permit.connection.fromAnyPort() : permit.connection;

        return new ExactFlows(
                this,
                match,
                PRIORITIES.get(type),
                route,
                marking,
                permit.tap,
                PathFlows.secondsUntil(permit.decision.until, now),
                Map.of());
    }

    @Override
    public Optional<FiveTuple> connectionOf(InstalledFlow flow) {
        return flow.priority == FlowPriority.CONNECTION_TAP.priority
                        || PRIORITIES.values().stream().anyMatch(each -> each.priority == flow.priority)
                ? ExactFlowReader.connectionOf(flow.match)
                : Optional.empty();
    }

    List<FlowRule> build(ExactFlows path) {
        if (path != last) {
            List<Criterion> there = FlowParts.match(path.connection, false);
            List<Criterion> back = FlowParts.match(path.connection.reverse(), true);
            FlowRule[] rules = new FlowRule[2 * path.firstReply()];
            Arrays.setAll(rules, index -> build(path, index, path.isBack(index) ? back : there));
            last = path;
            lastRules = List.of(rules);
        }
        return lastRules;
    }

    /** One hop of the detour that begins at the flow with this index. It uses no group, so no frame can loop. */
    FlowRule buildDetour(ExactFlows path, int index, Hop hop) {
        Station receiver = path.receiver(index);
        List<Criterion> packets = FlowParts.match(path.direction(index), path.isBack(index));
        Station marked =
                new Station(hop.in, VlanId.NONE, path.detours.get(index).group.mark());
        TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder();
        if (hop.out.equals(receiver.port)) {
            FlowParts.retag(actions.setEthSrc(path.sender(index).mac), VlanId.NONE, receiver.vlan);
        }
        path.marking.addTo(actions, hop.device(), false);
        return FlowPriority.DETOUR
                .newRule(hop.device())
                .fromApp(app)
                .withSelector(FlowParts.sentBy(marked, packets)
                        .matchEthDst(receiver.mac)
                        .build())
                .withTreatment(actions.setOutput(hop.out.port()).build())
                .withHardTimeout(path.seconds)
                .makePermanent()
                .build();
    }

    private FlowRule build(ExactFlows path, int index, List<Criterion> direction) {
        Hop hop = path.hop(index);
        Station receiver = path.receiver(index);
        VlanId vlan = path.vlan(index);
        TrafficSelector.Builder match = DefaultTrafficSelector.builder()
                .matchInPort(hop.in.port())
                .matchVlanId(vlan)
                .matchEthSrc(path.sender(index).mac);
        direction.forEach(match::add);
        TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder();
        if (path.priority(index).isTap()) {
            actions.setOutput(PortNumber.CONTROLLER);
        }
        FlowParts.retag(actions, vlan, path.isLast(index) ? receiver.vlan : VlanId.NONE);
        if (path.isFirst(index) || path.isLast(index) || path.route.endsAtFirewall(hop)) {
            // Whatever MAC address the sender chose, the frame follows no label, and no other device gets it.
            actions.setEthDst(receiver.mac);
        }
        path.marking.addTo(actions, hop.device(), path.isIngress(index));
        if (path.detours.containsKey(index)) {
            actions.group(new GroupId(path.detours.get(index).group.id));
        } else {
            actions.setOutput(FlowParts.output(hop));
        }
        return path.priority(index)
                .newRule(hop.device())
                .withCookie(cookie(path, index) | (path.priority(index).isTap() ? FlowStats.TAP : 0))
                .withSelector(match.build())
                .withTreatment(actions.build())
                .withHardTimeout(path.seconds)
                // The timeout still reaches the switch. This only stops ONOS from timing the rule as well, which
                // it does from the rule's first installation even after a renewal.
                .makePermanent()
                .build();
    }

    /** The app's id and a hash of the match, like ONOS's own, but wider and without printing the match first. */
    private long cookie(ExactFlows path, int index) {
        FiveTuple direction = path.direction(index);
        ConnectPoint in = path.hop(index).in;
        long hash = Hashing.murmur3_128()
                .newHasher()
                .putInt(in.deviceId().hashCode())
                .putLong(in.port().toLong())
                .putInt(path.priority(index).priority)
                .putShort(path.vlan(index).toShort())
                .putLong(path.sender(index).mac.toLong())
                .putInt(direction.protocol.index)
                .putBytes(direction.source.toOctets())
                .putBytes(direction.destination.toOctets())
                .putInt(direction.sourcePort)
                .putInt(direction.destinationPort)
                .putBoolean(direction.protocol == Protocol.ICMP && path.isBack(index))
                .hash()
                .asLong();
        return (long) app.id() << HASH_BITS | hash >>> Long.SIZE - HASH_BITS;
    }
}
