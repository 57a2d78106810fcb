package org.bulkhead.lab;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onlab.packet.VlanId;
import org.onosproject.core.GroupId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.flow.instructions.Instructions.GroupInstruction;
import org.onosproject.net.flow.instructions.Instructions.OutputInstruction;
import org.onosproject.net.flow.instructions.Instructions.SetQueueInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModEtherInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModVlanHeaderInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModVlanIdInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModVlanPcpInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction.ModDscpInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction.ModIPInstruction;
import org.onosproject.net.flow.instructions.L4ModificationInstruction.ModTransportPortInstruction;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.action.OFActionGroup;
import org.projectfloodlight.openflow.protocol.action.OFActionOutput;
import org.projectfloodlight.openflow.protocol.action.OFActionPushVlan;
import org.projectfloodlight.openflow.protocol.action.OFActionSetField;
import org.projectfloodlight.openflow.protocol.action.OFActionSetQueue;
import org.projectfloodlight.openflow.protocol.action.OFActions;
import org.projectfloodlight.openflow.protocol.oxm.OFOxm;
import org.projectfloodlight.openflow.protocol.oxm.OFOxms;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.IPv4Address;
import org.projectfloodlight.openflow.types.IPv6Address;
import org.projectfloodlight.openflow.types.IpDscp;
import org.projectfloodlight.openflow.types.MacAddress;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFVlanVidMatch;
import org.projectfloodlight.openflow.types.TransportPort;
import org.projectfloodlight.openflow.types.U64;
import org.projectfloodlight.openflow.types.VlanPcp;

/** Translates a treatment's actions to OpenFlow's and back. */
final class ActionCodec {
    private static final int WHOLE_FRAME = 0xffff;

    private ActionCodec() {}

    /** @throws UnsupportedOperationException for an action that the lab cannot translate */
    static List<OFAction> write(List<Instruction> instructions, OFFactory factory, DriverExtensions driver) {
        if (instructions.contains(Instructions.createNoAction())) {
            return List.of();
        }
        return instructions.stream()
                .flatMap(instruction -> instruction instanceof Instructions.ExtensionInstructionWrapper
                        ? driver.write((Instructions.ExtensionInstructionWrapper) instruction, factory).stream()
                        : Stream.of(write(instruction, factory)))
                .collect(Collectors.toList());
    }

    /** Skips unknown actions, which only a rule from outside ONOS can have. */
    static void read(List<OFAction> actions, TrafficTreatment.Builder treatment, DriverExtensions driver) {
        actions.forEach(action -> read(action).or(() -> driver.read(action)).ifPresent(treatment::add));
    }

    static OFAction output(PortNumber port, OFFactory factory) {
        return factory.actions().output(OpenFlowIds.port(port), port.equals(PortNumber.CONTROLLER) ? WHOLE_FRAME : 0);
    }

    private static OFAction write(Instruction instruction, OFFactory factory) {
        OFActions actions = factory.actions();
        switch (instruction.type()) {
            case OUTPUT:
                return output(((OutputInstruction) instruction).port(), factory);
            case GROUP:
                return actions.group(
                        OFGroup.of(((GroupInstruction) instruction).groupId().id()));
            case QUEUE:
                return actions.setQueue(((SetQueueInstruction) instruction).queueId());
            case L2MODIFICATION:
                return write((L2ModificationInstruction) instruction, actions, factory.oxms());
            case L3MODIFICATION:
                return write((L3ModificationInstruction) instruction, actions, factory.oxms());
            case L4MODIFICATION:
                return actions.setField(write((ModTransportPortInstruction) instruction, factory.oxms()));
            default:
                throw unsupported(instruction);
        }
    }

    private static OFAction write(L2ModificationInstruction change, OFActions actions, OFOxms fields) {
        switch (change.subtype()) {
            case ETH_SRC:
                return actions.setField(fields.ethSrc(OpenFlowIds.mac(((ModEtherInstruction) change).mac())));
            case ETH_DST:
                return actions.setField(fields.ethDst(OpenFlowIds.mac(((ModEtherInstruction) change).mac())));
            case VLAN_PUSH:
                return actions.pushVlan(EthType.of(Short.toUnsignedInt(
                        ((ModVlanHeaderInstruction) change).ethernetType().toShort())));
            case VLAN_POP:
                return actions.popVlan();
            case VLAN_ID:
                return actions.setField(fields.vlanVid(OFVlanVidMatch.ofVlan(
                        ((ModVlanIdInstruction) change).vlanId().toShort())));
            case TUNNEL_ID:
                return actions.setField(fields.tunnelId(
                        U64.of(((L2ModificationInstruction.ModTunnelIdInstruction) change).tunnelId())));
            case VLAN_PCP:
                return actions.setField(fields.vlanPcp(VlanPcp.of(((ModVlanPcpInstruction) change).vlanPcp())));
            default:
                throw unsupported(change);
        }
    }

    private static OFAction write(L3ModificationInstruction change, OFActions actions, OFOxms fields) {
        switch (change.subtype()) {
            case IPV4_SRC:
                return actions.setField(fields.ipv4Src(OpenFlowIds.ipv4(((ModIPInstruction) change).ip())));
            case IPV4_DST:
                return actions.setField(fields.ipv4Dst(OpenFlowIds.ipv4(((ModIPInstruction) change).ip())));
            case IPV6_SRC:
                return actions.setField(fields.ipv6Src(OpenFlowIds.ipv6(((ModIPInstruction) change).ip())));
            case IPV6_DST:
                return actions.setField(fields.ipv6Dst(OpenFlowIds.ipv6(((ModIPInstruction) change).ip())));
            case IP_DSCP:
                return actions.setField(fields.ipDscp(IpDscp.of(((ModDscpInstruction) change).dscp())));
            case ARP_SPA:
                return actions.setField(
                        fields.arpSpa(OpenFlowIds.ipv4(((L3ModificationInstruction.ModArpIPInstruction) change).ip())));
            case ARP_TPA:
                return actions.setField(
                        fields.arpTpa(OpenFlowIds.ipv4(((L3ModificationInstruction.ModArpIPInstruction) change).ip())));
            case ARP_SHA:
                return actions.setField(fields.arpSha(
                        OpenFlowIds.mac(((L3ModificationInstruction.ModArpEthInstruction) change).mac())));
            case DEC_TTL:
                return actions.decNwTtl();
            default:
                throw unsupported(change);
        }
    }

    private static OFOxm<?> write(ModTransportPortInstruction change, OFOxms fields) {
        TransportPort port = OpenFlowIds.transport(change.port());
        switch (change.subtype()) {
            case TCP_SRC:
                return fields.tcpSrc(port);
            case TCP_DST:
                return fields.tcpDst(port);
            case UDP_SRC:
                return fields.udpSrc(port);
            case UDP_DST:
                return fields.udpDst(port);
            default:
                throw unsupported(change);
        }
    }

    private static Optional<Instruction> read(OFAction action) {
        switch (action.getType()) {
            case OUTPUT:
                return Optional.of(Instructions.createOutput(OpenFlowIds.port(((OFActionOutput) action).getPort())));
            case GROUP:
                return Optional.of(Instructions.createGroup(
                        new GroupId(((OFActionGroup) action).getGroup().getGroupNumber())));
            case SET_QUEUE:
                return Optional.of(Instructions.setQueue(((OFActionSetQueue) action).getQueueId(), null));
            case PUSH_VLAN:
                return Optional.of(Instructions.pushVlan(new org.onlab.packet.EthType(
                        ((OFActionPushVlan) action).getEthertype().getValue())));
            case POP_VLAN:
                return Optional.of(Instructions.popVlan());
            case DEC_NW_TTL:
                return Optional.of(Instructions.decNwTtl());
            case SET_FIELD:
                return read(((OFActionSetField) action).getField());
            default:
                return Optional.empty();
        }
    }

    private static Optional<Instruction> read(OFOxm<?> field) {
        Object value = field.getValue();
        switch (field.getMatchField().id) {
            case ETH_SRC:
                return Optional.of(Instructions.modL2Src(OpenFlowIds.mac((MacAddress) value)));
            case ETH_DST:
                return Optional.of(Instructions.modL2Dst(OpenFlowIds.mac((MacAddress) value)));
            case VLAN_VID:
                return Optional.of(Instructions.modVlanId(VlanId.vlanId(((OFVlanVidMatch) value).getVlan())));
            case VLAN_PCP:
                return Optional.of(Instructions.modVlanPcp(((VlanPcp) value).getValue()));
            case IPV4_SRC:
                return Optional.of(Instructions.modL3Src(OpenFlowIds.ip((IPv4Address) value)));
            case IPV4_DST:
                return Optional.of(Instructions.modL3Dst(OpenFlowIds.ip((IPv4Address) value)));
            case IPV6_SRC:
                return Optional.of(Instructions.modL3IPv6Src(OpenFlowIds.ip((IPv6Address) value)));
            case IPV6_DST:
                return Optional.of(Instructions.modL3IPv6Dst(OpenFlowIds.ip((IPv6Address) value)));
            case TUNNEL_ID:
                return Optional.of(Instructions.modTunnelId(((U64) value).getValue()));
            case ARP_SPA:
                return Optional.of(Instructions.modArpSpa(OpenFlowIds.ip((IPv4Address) value)));
            case ARP_TPA:
                return Optional.of(Instructions.modArpTpa(OpenFlowIds.ip((IPv4Address) value)));
            case ARP_SHA:
                return Optional.of(Instructions.modArpSha(OpenFlowIds.mac((MacAddress) value)));
            case IP_DSCP:
                return Optional.of(Instructions.modIpDscp(((IpDscp) value).getDscpValue()));
            case TCP_SRC:
                return Optional.of(Instructions.modTcpSrc(OpenFlowIds.transport((TransportPort) value)));
            case TCP_DST:
                return Optional.of(Instructions.modTcpDst(OpenFlowIds.transport((TransportPort) value)));
            case UDP_SRC:
                return Optional.of(Instructions.modUdpSrc(OpenFlowIds.transport((TransportPort) value)));
            case UDP_DST:
                return Optional.of(Instructions.modUdpDst(OpenFlowIds.transport((TransportPort) value)));
            default:
                return Optional.empty();
        }
    }

    private static UnsupportedOperationException unsupported(Instruction instruction) {
        return new UnsupportedOperationException("The lab's controller has no action for " + instruction);
    }
}
