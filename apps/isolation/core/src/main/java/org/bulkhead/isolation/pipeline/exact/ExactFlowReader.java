package org.bulkhead.isolation.pipeline.exact;

import java.util.Optional;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.ICMP;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPv4;
import org.onlab.packet.IpAddress;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.Criterion.Type;
import org.onosproject.net.flow.criteria.IPCriterion;
import org.onosproject.net.flow.criteria.IPProtocolCriterion;
import org.onosproject.net.flow.criteria.IcmpTypeCriterion;
import org.onosproject.net.flow.criteria.Icmpv6TypeCriterion;
import org.onosproject.net.flow.criteria.TcpPortCriterion;
import org.onosproject.net.flow.criteria.UdpPortCriterion;

/** Reads back what {@link ExactPipeline} wrote. */
final class ExactFlowReader {
    private ExactFlowReader() {}

    /** The packets that a rule carries, unless it shows that they come from the service. Most rules do not show. */
    static Optional<FiveTuple> connectionOf(FlowRule rule) {
        Criterion protocol = rule.selector().getCriterion(Type.IP_PROTO);
        if (protocol == null) {
            return Optional.empty();
        }
        IpAddress source = address(rule, Type.IPV4_SRC, Type.IPV6_SRC);
        IpAddress destination = address(rule, Type.IPV4_DST, Type.IPV6_DST);
        short number = ((IPProtocolCriterion) protocol).protocol();
        if (number != IPv4.PROTOCOL_TCP && number != IPv4.PROTOCOL_UDP) {
            return Optional.of(new FiveTuple(Protocol.ICMP, source, 0, destination, 0))
                    .filter(ping -> isEchoRequest(rule));
        }
        FiveTuple connection = number == IPv4.PROTOCOL_TCP
                ? new FiveTuple(Protocol.TCP, source, port(rule, Type.TCP_SRC), destination, port(rule, Type.TCP_DST))
                : new FiveTuple(Protocol.UDP, source, port(rule, Type.UDP_SRC), destination, port(rule, Type.UDP_DST));
        return Optional.of(connection).filter(each -> each.destinationPort != FiveTuple.ANY_PORT);
    }

    private static IpAddress address(FlowRule rule, Type v4, Type v6) {
        Criterion found = rule.selector().getCriterion(v4);
        return ((IPCriterion) (found == null ? rule.selector().getCriterion(v6) : found))
                .ip()
                .address();
    }

    private static int port(FlowRule rule, Type type) {
        Criterion port = rule.selector().getCriterion(type);
        if (port instanceof TcpPortCriterion) {
            return ((TcpPortCriterion) port).tcpPort().toInt();
        }
        return port == null
                ? FiveTuple.ANY_PORT
                : ((UdpPortCriterion) port).udpPort().toInt();
    }

    private static boolean isEchoRequest(FlowRule rule) {
        Criterion v4 = rule.selector().getCriterion(Type.ICMPV4_TYPE);
        if (v4 != null) {
            return ((IcmpTypeCriterion) v4).icmpType() == ICMP.TYPE_ECHO_REQUEST;
        }
        Criterion v6 = rule.selector().getCriterion(Type.ICMPV6_TYPE);
        return (byte) ((Icmpv6TypeCriterion) v6).icmpv6Type() == ICMP6.ECHO_REQUEST;
    }
}
