package org.bulkhead.isolation;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import java.util.Set;
import org.bulkhead.isolation.verify.Header;
import org.bulkhead.isolation.verify.HeldRule;
import org.onlab.packet.VlanId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.projectfloodlight.openflow.protocol.OFActionType;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFInstructionType;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.action.OFActionOutput;
import org.projectfloodlight.openflow.protocol.action.OFActionSetField;
import org.projectfloodlight.openflow.protocol.instruction.OFInstruction;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionApplyActions;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.protocol.match.MatchFields;
import org.projectfloodlight.openflow.protocol.oxm.OFOxm;
import org.projectfloodlight.openflow.types.IpProtocol;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.OFVlanVidMatch;
import org.projectfloodlight.openflow.types.U8;

/** Reads a switch's report of a rule. It must not go through ONOS, whose own view is what is being checked. */
final class HeldRules {
    private static final Map<MatchFields, Header> HEADERS = ImmutableMap.<MatchFields, Header>builder()
            .put(MatchFields.IN_PORT, Header.IN_PORT)
            .put(MatchFields.VLAN_VID, Header.VLAN)
            .put(MatchFields.ETH_SRC, Header.SOURCE_MAC)
            .put(MatchFields.ETH_TYPE, Header.ETHER_TYPE)
            .put(MatchFields.IP_PROTO, Header.PROTOCOL)
            .put(MatchFields.IPV4_SRC, Header.SOURCE)
            .put(MatchFields.IPV6_SRC, Header.SOURCE)
            .put(MatchFields.IPV4_DST, Header.DESTINATION)
            .put(MatchFields.IPV6_DST, Header.DESTINATION)
            .put(MatchFields.TCP_SRC, Header.SOURCE_PORT)
            .put(MatchFields.UDP_SRC, Header.SOURCE_PORT)
            .put(MatchFields.TCP_DST, Header.DESTINATION_PORT)
            .put(MatchFields.UDP_DST, Header.DESTINATION_PORT)
            .put(MatchFields.ICMPV4_TYPE, Header.ICMP_TYPE)
            .put(MatchFields.ICMPV6_TYPE, Header.ICMP_TYPE)
            .build();
    private static final Set<OFActionType> HARMLESS = Set.of(OFActionType.PUSH_VLAN, OFActionType.SET_QUEUE);
    private static final Set<MatchFields> HARMLESS_TO_SET = Set.of(MatchFields.ETH_DST, MatchFields.IP_DSCP);

    private HeldRules() {}

    static HeldRule read(DeviceId device, OFFlowStatsEntry entry) {
        HeldRule rule = new HeldRule(device, entry.getCookie().getValue(), entry.getPriority());
        Match match = entry.getMatch();
        for (MatchField<?> field : match.getMatchFields()) {
            if (HEADERS.containsKey(field.id) && match.isExact(field)) {
                rule.matching(HEADERS.get(field.id), plain(match.get(field)));
            } else {
                rule.matchingMore();
            }
        }
        for (OFInstruction instruction : entry.getInstructions()) {
            if (instruction instanceof OFInstructionApplyActions) {
                ((OFInstructionApplyActions) instruction).getActions().forEach(action -> add(action, rule));
            } else if (instruction.getType() != OFInstructionType.METER
                    && instruction.getType() != OFInstructionType.CLEAR_ACTIONS) {
                rule.doing(instruction.getType().toString());
            }
        }
        return rule;
    }

    private static void add(OFAction action, HeldRule rule) {
        if (action instanceof OFActionOutput) {
            rule.sendingTo(
                    PortNumber.portNumber(((OFActionOutput) action).getPort().getPortNumber()));
        } else if (action instanceof OFActionSetField) {
            OFOxm<?> field = ((OFActionSetField) action).getField();
            if (field.getValue() instanceof OFVlanVidMatch) {
                rule.retagging(VlanId.vlanId(((OFVlanVidMatch) field.getValue()).getVlan()));
            } else if (!HARMLESS_TO_SET.contains(field.getMatchField().id)) {
                rule.doing("change of " + field.getMatchField().getName());
            }
        } else if (action.getType() == OFActionType.POP_VLAN) {
            rule.retagging(VlanId.NONE);
        } else if (!HARMLESS.contains(action.getType())) {
            rule.doing(action.getType().toString());
        }
    }

    private static Object plain(Object value) {
        if (value instanceof OFPort) {
            return Integer.toUnsignedLong(((OFPort) value).getPortNumber());
        }
        if (value instanceof OFVlanVidMatch) {
            OFVlanVidMatch tag = (OFVlanVidMatch) value;
            return tag.isPresentBitSet() ? VlanId.vlanId(tag.getVlan()) : VlanId.NONE;
        }
        if (value instanceof IpProtocol) {
            return ((IpProtocol) value).getIpProtocolNumber();
        }
        return value instanceof U8 ? (Object) ((U8) value).getValue() : value;
    }
}
