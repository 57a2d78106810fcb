package org.bulkhead.qosprobe.plan;

import java.util.ArrayList;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.FlowPriority;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPv4;
import org.onlab.packet.TpPort;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;

/**
 * The rules for one task. They admit only the agents' own traffic, and each has a hard timeout, so the switch removes
 * it even if the controller never comes back.
 */
@RequiredArgsConstructor
public final class ProbeRules {
    private static final int SPARE_SECONDS = 30;

    private final ApplicationId app;
    private final ProbeRoute route;
    private final ProbeTask task;
    /** If so, the next switch resets the DSCP, so that only the tested port's queues count. */
    private final boolean marksDscp;

    /** The whole route of a flow, in both directions. iperf3 controls a UDP flow over TCP, on the same port. */
    public List<FlowRule> flow(int flow, Protocol protocol, QosAction action) {
        List<FlowRule> rules = around(protocol, task.port(flow));
        rules.add(move(flow, protocol, action));
        if (protocol == Protocol.UDP) {
            rules.addAll(flow(flow, Protocol.TCP, action));
        }
        return rules;
    }

    /** Replaces a flow's rule on the tested switch. */
    public FlowRule move(int flow, Protocol protocol, QosAction action) {
        return tested(there(route.tested, protocol, task.port(flow)), action, route.tested.out.port());
    }

    /** The route of the streams, on which the tested switch drops each one until it has a rule of its own. */
    public List<FlowRule> echoes() {
        List<FlowRule> rules = around(Protocol.UDP, task.echoPort);
        TrafficSelector.Builder all = there(route.tested, Protocol.UDP, task.echoPort);
        rules.add(rule(
                route.device(),
                FlowPriority.PROBE_GUARD,
                all,
                DefaultTrafficTreatment.builder().drop()));
        return rules;
    }

    /** Forwards one stream. It is as specific as the rule of a connection, and so takes the same room in a table. */
    public FlowRule stream(int number, QosAction action) {
        return tested(ofStream(number), action, route.tested.out.port());
    }

    public FlowRule streamToController(int number) {
        return tested(ofStream(number), QosAction.NONE, PortNumber.CONTROLLER);
    }

    private List<FlowRule> around(Protocol protocol, int port) {
        List<FlowRule> rules = new ArrayList<>();
        ProbeRoute.Hop previous = null;
        for (ProbeRoute.Hop hop : route.hops) {
            DeviceId device = hop.in.deviceId();
            rules.add(rule(device, FlowPriority.PROBE, back(hop, protocol, port), send(QosAction.NONE, hop.in.port())));
            if (hop != route.tested) {
                QosAction action = marksDscp && previous == route.tested ? QosAction.dscp(0) : QosAction.NONE;
                rules.add(rule(device, FlowPriority.PROBE, there(hop, protocol, port), send(action, hop.out.port())));
            }
            previous = hop;
        }
        return rules;
    }

    private TrafficSelector.Builder ofStream(int number) {
        return there(route.tested, Protocol.UDP, task.echoPort)
                .matchUdpSrc(TpPort.tpPort(ProbeTask.FIRST_STREAM_PORT + number));
    }

    private TrafficSelector.Builder there(ProbeRoute.Hop hop, Protocol protocol, int port) {
        TrafficSelector.Builder match = between(hop.in, route.source, route.sink, protocol);
        return protocol == Protocol.TCP
                ? match.matchTcpDst(TpPort.tpPort(port))
                : match.matchUdpDst(TpPort.tpPort(port));
    }

    private TrafficSelector.Builder back(ProbeRoute.Hop hop, Protocol protocol, int port) {
        TrafficSelector.Builder match = between(hop.out, route.sink, route.source, protocol);
        return protocol == Protocol.TCP
                ? match.matchTcpSrc(TpPort.tpPort(port))
                : match.matchUdpSrc(TpPort.tpPort(port));
    }

    private static TrafficSelector.Builder between(ConnectPoint in, ProbeHost from, ProbeHost to, Protocol protocol) {
        return DefaultTrafficSelector.builder()
                .matchInPort(in.port())
                .matchEthSrc(from.mac)
                .matchEthType(Ethernet.TYPE_IPV4)
                .matchIPSrc(from.address.toIpPrefix())
                .matchIPDst(to.address.toIpPrefix())
                .matchIPProtocol(protocol == Protocol.TCP ? IPv4.PROTOCOL_TCP : IPv4.PROTOCOL_UDP);
    }

    private FlowRule tested(TrafficSelector.Builder match, QosAction action, PortNumber out) {
        return rule(route.device(), FlowPriority.PROBE, match, send(action, out));
    }

    private static TrafficTreatment.Builder send(QosAction action, PortNumber out) {
        TrafficTreatment.Builder treatment = DefaultTrafficTreatment.builder();
        action.addTo(treatment);
        return treatment.setOutput(out);
    }

    private FlowRule rule(
            DeviceId device, FlowPriority level, TrafficSelector.Builder match, TrafficTreatment.Builder action) {
        return level.newRule(device)
                .fromApp(app)
                .withSelector(match.build())
                .withTreatment(action.build())
                .withHardTimeout(task.seconds + SPARE_SECONDS)
                .build();
    }
}
