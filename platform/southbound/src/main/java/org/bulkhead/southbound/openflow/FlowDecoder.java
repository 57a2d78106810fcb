package org.bulkhead.southbound.openflow;

import com.google.common.collect.ImmutableMap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.MaskedValue;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.projectfloodlight.openflow.protocol.OFActionType;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsEntry;
import org.projectfloodlight.openflow.protocol.OFMatchV3;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.action.OFActionGroup;
import org.projectfloodlight.openflow.protocol.action.OFActionNiciraCt;
import org.projectfloodlight.openflow.protocol.action.OFActionNiciraCtClear;
import org.projectfloodlight.openflow.protocol.action.OFActionNiciraLoad;
import org.projectfloodlight.openflow.protocol.action.OFActionOutput;
import org.projectfloodlight.openflow.protocol.action.OFActionSetField;
import org.projectfloodlight.openflow.protocol.instruction.OFInstruction;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionApplyActions;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionGotoTable;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionWriteActions;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionWriteMetadata;
import org.projectfloodlight.openflow.protocol.match.MatchFields;
import org.projectfloodlight.openflow.protocol.oxm.OFOxm;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.ICMPv4Type;
import org.projectfloodlight.openflow.types.IPv4Address;
import org.projectfloodlight.openflow.types.IPv6Address;
import org.projectfloodlight.openflow.types.IpProtocol;
import org.projectfloodlight.openflow.types.MacAddress;
import org.projectfloodlight.openflow.types.OFMetadata;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.OFVlanVidMatch;
import org.projectfloodlight.openflow.types.TransportPort;
import org.projectfloodlight.openflow.types.U32;
import org.projectfloodlight.openflow.types.U8;

/** Reads a switch's report of a rule. It must not go through ONOS, whose own view is what is being checked. */
final class FlowDecoder {
    private static final Map<MatchFields, HeaderField> HEADERS = ImmutableMap.<MatchFields, HeaderField>builder()
            .put(MatchFields.IN_PORT, HeaderField.IN_PORT)
            .put(MatchFields.METADATA, HeaderField.METADATA)
            .put(MatchFields.CONNTRACK_STATE, HeaderField.CT_STATE)
            .put(MatchFields.ARP_SPA, HeaderField.SOURCE)
            .put(MatchFields.ARP_TPA, HeaderField.DESTINATION)
            .put(MatchFields.IPV6_ND_TARGET, HeaderField.ND_TARGET)
            .put(MatchFields.VLAN_VID, HeaderField.VLAN)
            .put(MatchFields.ETH_SRC, HeaderField.SOURCE_MAC)
            .put(MatchFields.ETH_DST, HeaderField.DESTINATION_MAC)
            .put(MatchFields.ETH_TYPE, HeaderField.ETHER_TYPE)
            .put(MatchFields.IP_PROTO, HeaderField.PROTOCOL)
            .put(MatchFields.IPV4_SRC, HeaderField.SOURCE)
            .put(MatchFields.IPV6_SRC, HeaderField.SOURCE)
            .put(MatchFields.IPV4_DST, HeaderField.DESTINATION)
            .put(MatchFields.IPV6_DST, HeaderField.DESTINATION)
            .put(MatchFields.TCP_SRC, HeaderField.SOURCE_PORT)
            .put(MatchFields.UDP_SRC, HeaderField.SOURCE_PORT)
            .put(MatchFields.TCP_DST, HeaderField.DESTINATION_PORT)
            .put(MatchFields.UDP_DST, HeaderField.DESTINATION_PORT)
            .put(MatchFields.ICMPV4_TYPE, HeaderField.ICMP_TYPE)
            .put(MatchFields.ICMPV6_TYPE, HeaderField.ICMP_TYPE)
            .build();
    private static final Map<HeaderField, MaskedValue> IPV4 =
            Map.of(HeaderField.ETHER_TYPE, HeaderField.ETHER_TYPE.exactly(0x800));
    private static final Map<HeaderField, MaskedValue> IPV6 =
            Map.of(HeaderField.ETHER_TYPE, HeaderField.ETHER_TYPE.exactly(0x86dd));
    private static final Map<HeaderField, MaskedValue> TCP =
            Map.of(HeaderField.PROTOCOL, HeaderField.PROTOCOL.exactly(6));
    private static final Map<HeaderField, MaskedValue> UDP =
            Map.of(HeaderField.PROTOCOL, HeaderField.PROTOCOL.exactly(17));

    /** The fields whose change is followed, each with the packets that have it. */
    private static final Map<MatchFields, Map<HeaderField, MaskedValue>> SETTABLE =
            ImmutableMap.<MatchFields, Map<HeaderField, MaskedValue>>builder()
                    .put(MatchFields.METADATA, Map.of())
                    .put(MatchFields.VLAN_VID, Map.of())
                    .put(MatchFields.ETH_SRC, Map.of())
                    .put(MatchFields.ETH_DST, Map.of())
                    .put(MatchFields.IPV4_SRC, IPV4)
                    .put(MatchFields.IPV4_DST, IPV4)
                    .put(MatchFields.IPV6_SRC, IPV6)
                    .put(MatchFields.IPV6_DST, IPV6)
                    .put(MatchFields.TCP_SRC, TCP)
                    .put(MatchFields.TCP_DST, TCP)
                    .put(MatchFields.UDP_SRC, UDP)
                    .put(MatchFields.UDP_DST, UDP)
                    .build();

    /** Matching one of these selects frames with a second tag, whose real type shows at a later switch. */
    private static final Set<Object> TAG_TYPES = Set.of(EthType.of(0x8100), EthType.of(0x88a8));

    private static final Set<OFActionType> HARMLESS =
            Set.of(OFActionType.SET_QUEUE, OFActionType.DEC_NW_TTL, OFActionType.SET_NW_TTL);
    private static final Set<MatchFields> HARMLESS_TO_SET =
            Set.of(MatchFields.IP_DSCP, MatchFields.IP_ECN, MatchFields.VLAN_PCP);

    private static final int NO_TABLE = 0xff;

    private FlowDecoder() {}

    static InstalledFlow read(DeviceId device, OFFlowStatsEntry entry) {
        InstalledFlow rule = new InstalledFlow(
                device, entry.getTableId().getValue(), entry.getCookie().getValue(), entry.getPriority());
        if (!(entry.getMatch() instanceof OFMatchV3)) {
            return rule.matchingMore().applying(List.of(FlowAction.unknown("version " + entry.getVersion())));
        }
        // Match's own accessors leave out a field whose prerequisites they do not recognise.
        for (OFOxm<?> field : ((OFMatchV3) entry.getMatch()).getOxmList()) {
            HeaderField header = HEADERS.get(field.getMatchField().id);
            if (header == null || TAG_TYPES.contains(field.getValue())) {
                rule.matchingMore();
            } else {
                rule.matching(header, values(header, field));
            }
        }
        entry.getInstructions().forEach(instruction -> add(instruction, rule));
        return rule;
    }

    /** The actions of each bucket. */
    static List<List<FlowAction>> read(OFGroupDescStatsEntry group) {
        return group.getBuckets().stream()
                .map(bucket -> actions(bucket.getActions()))
                .collect(Collectors.toList());
    }

    private static void add(OFInstruction instruction, InstalledFlow rule) {
        switch (instruction.getType()) {
            case APPLY_ACTIONS:
                rule.applying(actions(((OFInstructionApplyActions) instruction).getActions()));
                break;
            case CLEAR_ACTIONS:
                rule.clearingActions();
                break;
            case WRITE_ACTIONS:
                rule.writing(actions(((OFInstructionWriteActions) instruction).getActions()));
                break;
            case WRITE_METADATA:
                OFInstructionWriteMetadata write = (OFInstructionWriteMetadata) instruction;
                rule.writingMetadata(
                        write.getMetadata().getValue(), write.getMetadataMask().getValue());
                break;
            case GOTO_TABLE:
                rule.goingTo(((OFInstructionGotoTable) instruction).getTableId().getValue());
                break;
            case METER:
                break;
            default:
                rule.applying(List.of(FlowAction.unknown(instruction.getType() + " instruction")));
        }
    }

    private static List<FlowAction> actions(List<OFAction> reported) {
        List<FlowAction> actions = new ArrayList<>();
        for (OFAction action : reported) {
            if (action instanceof OFActionOutput) {
                actions.add(FlowAction.output(PortNumber.portNumber(
                        ((OFActionOutput) action).getPort().getPortNumber())));
            } else if (action instanceof OFActionGroup) {
                actions.add(FlowAction.group(((OFActionGroup) action).getGroup().getGroupNumber()));
            } else if (action instanceof OFActionSetField) {
                OFOxm<?> field = ((OFActionSetField) action).getField();
                if (!HARMLESS_TO_SET.contains(field.getMatchField().id)) {
                    actions.add(setField(field));
                }
            } else if (action instanceof OFActionNiciraCt) {
                conntrack((OFActionNiciraCt) action).ifPresent(actions::add);
            } else if (action.getType() == OFActionType.POP_VLAN) {
                actions.add(FlowAction.popVlan());
            } else if (action.getType() == OFActionType.PUSH_VLAN) {
                actions.add(FlowAction.pushVlan());
            } else if (action instanceof OFActionNiciraCtClear) {
                actions.add(FlowAction.setField(HeaderField.CT_STATE, HeaderField.CT_STATE.exactly(0), Map.of()));
            } else if (!HARMLESS.contains(action.getType()) && !loadsTos(action)) {
                actions.add(FlowAction.unknown(action.getType() + " action"));
            }
        }
        return actions;
    }

    private static boolean loadsTos(OFAction action) {
        return action instanceof OFActionNiciraLoad && ((OFActionNiciraLoad) action).getDst() == NiciraConntrack.IP_TOS;
    }

    /** Without a table, it changes only the tracker. Address translation and helpers are not followed. */
    private static Optional<FlowAction> conntrack(OFActionNiciraCt action) {
        if (!action.getActions().isEmpty() || action.getAlg() != 0) {
            return Optional.of(FlowAction.unknown("ct action with translation, marks or a helper"));
        }
        return Optional.of(FlowAction.conntrackLookup(action.getRecircTable()))
                .filter(lookup -> lookup.table != NO_TABLE);
    }

    private static FlowAction setField(OFOxm<?> field) {
        MatchFields id = field.getMatchField().id;
        return SETTABLE.containsKey(id) && !field.isMasked()
                ? FlowAction.setField(HEADERS.get(id), values(HEADERS.get(id), field), SETTABLE.get(id))
                : FlowAction.unknown("change of " + field.getMatchField().getName());
    }

    private static MaskedValue values(HeaderField header, OFOxm<?> field) {
        if (field.getValue() instanceof IPv6Address) {
            IPv6Address mask = field.isMasked() ? (IPv6Address) field.getMask() : IPv6Address.NO_MASK;
            return new MaskedValue(
                    128,
                    new BigInteger(1, ((IPv6Address) field.getValue()).getBytes()),
                    new BigInteger(1, mask.getBytes()));
        }
        return header.masked(number(field.getValue()), field.isMasked() ? number(field.getMask()) : -1);
    }

    private static long number(Object value) {
        if (value instanceof OFPort) {
            return ((OFPort) value).getPortNumber();
        } else if (value instanceof OFMetadata) {
            return ((OFMetadata) value).getValue().getValue();
        } else if (value instanceof OFVlanVidMatch) {
            return ((OFVlanVidMatch) value).getRawVid();
        } else if (value instanceof MacAddress) {
            return ((MacAddress) value).getLong();
        } else if (value instanceof EthType) {
            return ((EthType) value).getValue();
        } else if (value instanceof IpProtocol) {
            return ((IpProtocol) value).getIpProtocolNumber();
        } else if (value instanceof IPv4Address) {
            return ((IPv4Address) value).getInt();
        } else if (value instanceof U32) {
            return ((U32) value).getValue();
        } else if (value instanceof TransportPort) {
            return ((TransportPort) value).getPort();
        }
        return value instanceof ICMPv4Type ? ((ICMPv4Type) value).getType() : ((U8) value).getValue();
    }
}
