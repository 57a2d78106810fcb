package org.bulkhead.onoscompat.api;

import java.util.ArrayList;
import java.util.List;
import org.onlab.packet.VlanId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.EthCriterion;
import org.onosproject.net.flow.criteria.EthTypeCriterion;
import org.onosproject.net.flow.criteria.IPCriterion;
import org.onosproject.net.flow.criteria.IPProtocolCriterion;
import org.onosproject.net.flow.criteria.IcmpTypeCriterion;
import org.onosproject.net.flow.criteria.Icmpv6TypeCriterion;
import org.onosproject.net.flow.criteria.PortCriterion;
import org.onosproject.net.flow.criteria.TcpPortCriterion;
import org.onosproject.net.flow.criteria.UdpPortCriterion;
import org.onosproject.net.flow.criteria.VlanIdCriterion;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowAdd;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFOxmList;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.oxm.OFOxm;
import org.projectfloodlight.openflow.protocol.oxm.OFOxms;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.ICMPv4Type;
import org.projectfloodlight.openflow.types.IPv4Address;
import org.projectfloodlight.openflow.types.IPv6Address;
import org.projectfloodlight.openflow.types.IpProtocol;
import org.projectfloodlight.openflow.types.MacAddress;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.OFVlanVidMatch;
import org.projectfloodlight.openflow.types.TransportPort;
import org.projectfloodlight.openflow.types.U64;
import org.projectfloodlight.openflow.types.U8;

/**
 * Flow-mods that overwrite a connection's rules with ones whose removal the switch will not report. A placeholder sends
 * its packets to the controller, as having no rule would, and times out by itself should the removal miss it.
 */
final class PlaceholderFlows {
    private static final int SECONDS = 1;
    private static final int WHOLE_FRAME = 0xffff;

    private PlaceholderFlows() {}

    /** Null for a rule with other fields than a connection's. */
    static OFFlowAdd of(FlowRule rule, OFFactory factory) {
        List<OFOxm<?>> fields = new ArrayList<>();
        rule.selector().criteria().forEach(criterion -> fields.add(field(criterion, factory.oxms())));

        if (fields.contains(null)) {
            return null;
        }
        OFAction punt = factory.actions().output(OFPort.CONTROLLER, WHOLE_FRAME);
        return factory.buildFlowAdd()
                .setCookie(U64.of(rule.id().value()))
                .setPriority(rule.priority())
                .setMatch(factory.matchV3(OFOxmList.ofList(fields)))
                .setInstructions(List.of(factory.instructions().applyActions(List.of(punt))))
                .setHardTimeout(SECONDS)
                .build();
    }

    static OFMessage deletion(OFFlowAdd placeholder, OFFactory factory) {
        return factory.buildFlowDeleteStrict()
                .setTableId(placeholder.getTableId())
                .setCookie(placeholder.getCookie())
                .setPriority(placeholder.getPriority())
                .setMatch(placeholder.getMatch())
                .build();
    }

    /** Knows the fields of a connection's flows, all of which are exact. */
    private static OFOxm<?> field(Criterion criterion, OFOxms fields) {
        switch (criterion.type()) {
            case IN_PORT:
                return fields.inPort(
                        OFPort.of((int) ((PortCriterion) criterion).port().toLong()));
            case VLAN_VID:
                VlanId vlan = ((VlanIdCriterion) criterion).vlanId();
                return fields.vlanVid(
                        vlan.equals(VlanId.NONE) ? OFVlanVidMatch.NONE : OFVlanVidMatch.ofVlan(vlan.toShort()));
            case ETH_SRC:
                return fields.ethSrc(
                        MacAddress.of(((EthCriterion) criterion).mac().toLong()));
            case ETH_TYPE:
                return fields.ethType(EthType.of(Short.toUnsignedInt(
                        ((EthTypeCriterion) criterion).ethType().toShort())));
            case IPV4_SRC:
                return fields.ipv4Src(IPv4Address.of(octets(criterion)));
            case IPV4_DST:
                return fields.ipv4Dst(IPv4Address.of(octets(criterion)));
            case IPV6_SRC:
                return fields.ipv6Src(IPv6Address.of(octets(criterion)));
            case IPV6_DST:
                return fields.ipv6Dst(IPv6Address.of(octets(criterion)));
            case IP_PROTO:
                return fields.ipProto(IpProtocol.of(((IPProtocolCriterion) criterion).protocol()));
            case TCP_SRC:
                return fields.tcpSrc(TransportPort.of(
                        ((TcpPortCriterion) criterion).tcpPort().toInt()));
            case TCP_DST:
                return fields.tcpDst(TransportPort.of(
                        ((TcpPortCriterion) criterion).tcpPort().toInt()));
            case UDP_SRC:
                return fields.udpSrc(TransportPort.of(
                        ((UdpPortCriterion) criterion).udpPort().toInt()));
            case UDP_DST:
                return fields.udpDst(TransportPort.of(
                        ((UdpPortCriterion) criterion).udpPort().toInt()));
            case ICMPV4_TYPE:
                return fields.icmpv4Type(ICMPv4Type.of(((IcmpTypeCriterion) criterion).icmpType()));
            case ICMPV6_TYPE:
                return fields.icmpv6Type(U8.of(((Icmpv6TypeCriterion) criterion).icmpv6Type()));
            default:
                return null;
        }
    }

    private static byte[] octets(Criterion criterion) {
        return ((IPCriterion) criterion).ip().address().toOctets();
    }
}
