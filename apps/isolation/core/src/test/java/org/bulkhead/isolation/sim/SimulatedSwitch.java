package org.bulkhead.isolation.sim;

import com.google.common.collect.Iterables;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.FlowTable;
import org.onlab.packet.Ethernet;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.IndexTableId;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.EthCriterion;
import org.onosproject.net.flow.criteria.EthTypeCriterion;
import org.onosproject.net.flow.criteria.IPCriterion;
import org.onosproject.net.flow.criteria.IPProtocolCriterion;
import org.onosproject.net.flow.criteria.IcmpTypeCriterion;
import org.onosproject.net.flow.criteria.Icmpv6TypeCriterion;
import org.onosproject.net.flow.criteria.MetadataCriterion;
import org.onosproject.net.flow.criteria.PortCriterion;
import org.onosproject.net.flow.criteria.TcpPortCriterion;
import org.onosproject.net.flow.criteria.UdpPortCriterion;
import org.onosproject.net.flow.criteria.VlanIdCriterion;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.flow.instructions.Instructions.OutputInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModEtherInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModVlanIdInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction;

/** Flow tables that can be asked where a packet goes. They have goto, metadata, hard timeouts, counters and a size. */
public final class SimulatedSwitch {
    public int capacity = Integer.MAX_VALUE;

    private final Map<FlowRule, Entry> table = new HashMap<>();

    public int size() {
        return table.size();
    }

    public Set<FlowRule> rules() {
        return Set.copyOf(table.keySet());
    }

    public void wipe() {
        table.clear();
    }

    /** False if the table is full. */
    boolean add(FlowRule rule, long now) {
        if (table.size() >= capacity && !table.containsKey(rule)) {
            return false;
        }
        table.put(rule, new Entry(rule, now + rule.hardTimeout() * 1000L));
        return true;
    }

    void remove(FlowRule rule) {
        table.remove(rule);
    }

    void expire(long now) {
        table.values().removeIf(entry -> entry.ends <= now);
    }

    List<FlowStats> report(long now) {
        return table.values().stream()
                .map(entry -> new FlowStats(
                        entry.rule.id().value(), tableOf(entry.rule), entry.packets, 0, (entry.ends - now) / 1000))
                .collect(Collectors.toList());
    }

    /** The port on which the packet leaves, and the packet as it then is. Empty if it goes to the controller. */
    Optional<Map.Entry<PortNumber, SimulatedPacket>> forward(PortNumber in, SimulatedPacket packet) {
        return lookUp(FlowTable.INGRESS.id, in, 0, packet);
    }

    private Optional<Map.Entry<PortNumber, SimulatedPacket>> lookUp(
            int id, PortNumber in, long metadata, SimulatedPacket packet) {
        return table.values().stream()
                .filter(entry -> tableOf(entry.rule) == id)
                .filter(entry ->
                        entry.rule.selector().criteria().stream().allMatch(each -> matches(each, in, metadata, packet)))
                .max(Comparator.comparingInt(entry -> entry.rule.priority()))
                .flatMap(entry -> {
                    entry.packets++;
                    TrafficTreatment treatment = entry.rule.treatment();
                    SimulatedPacket changed = rewrite(treatment.allInstructions(), packet);
                    if (treatment.tableTransition() == null) {
                        return Optional.of(Map.entry(output(treatment.allInstructions(), in), changed));
                    }
                    if (treatment.tableTransition().tableId() <= id) {
                        throw new AssertionError("a switch refuses a goto to an earlier table");
                    }
                    Instructions.MetadataInstruction write = treatment.writeMetadata();
                    long next = write == null
                            ? metadata
                            : metadata & ~write.metadataMask() | write.metadata() & write.metadataMask();
                    return lookUp(treatment.tableTransition().tableId(), in, next, changed);
                });
    }

    private static int tableOf(FlowRule rule) {
        return ((IndexTableId) rule.table()).id();
    }

    private static SimulatedPacket rewrite(List<Instruction> actions, SimulatedPacket packet) {
        MacAddress to = packet.to;
        VlanId vlan = packet.vlan;
        int dscp = packet.dscp;
        for (Instruction action : Iterables.filter(actions, L3ModificationInstruction.class)) {
            dscp = ((L3ModificationInstruction.ModDscpInstruction) action).dscp();
        }
        for (Instruction action : Iterables.filter(actions, L2ModificationInstruction.class)) {
            L2ModificationInstruction.L2SubType change = ((L2ModificationInstruction) action).subtype();
            if (change == L2ModificationInstruction.L2SubType.ETH_DST) {
                to = ((ModEtherInstruction) action).mac();
            } else if (vlan.equals(VlanId.NONE) != (change == L2ModificationInstruction.L2SubType.VLAN_PUSH)) {
                throw new AssertionError(change + " on a frame with VLAN " + vlan);
            } else if (change == L2ModificationInstruction.L2SubType.VLAN_ID) {
                vlan = ((ModVlanIdInstruction) action).vlanId();
            } else {
                vlan = vlan.equals(VlanId.NONE) ? VlanId.vlanId((short) 0) : VlanId.NONE;
            }
        }
        return new SimulatedPacket(packet.tuple, packet.reply, packet.from, to, vlan, dscp);
    }

    private static PortNumber output(List<Instruction> actions, PortNumber in) {
        PortNumber out = Iterables.getOnlyElement(Iterables.filter(actions, OutputInstruction.class))
                .port();
        if (out.equals(in)) {
            throw new AssertionError("a switch drops what is sent to its input port by number");
        }
        return out.equals(PortNumber.IN_PORT) ? in : out;
    }

    private static boolean matches(Criterion criterion, PortNumber in, long metadata, SimulatedPacket packet) {
        switch (criterion.type()) {
            case METADATA:
                return ((MetadataCriterion) criterion).metadata() == metadata;
            case IN_PORT:
                return ((PortCriterion) criterion).port().equals(in);
            case VLAN_VID:
                return ((VlanIdCriterion) criterion).vlanId().equals(packet.vlan);
            case ETH_SRC:
                return ((EthCriterion) criterion).mac().equals(packet.from);
            case ETH_TYPE:
                short type = packet.tuple.source.isIp4() ? Ethernet.TYPE_IPV4 : Ethernet.TYPE_IPV6;
                return ((EthTypeCriterion) criterion).ethType().toShort() == type;
            case IPV4_SRC:
            case IPV6_SRC:
                return ((IPCriterion) criterion).ip().contains(packet.tuple.source);
            case IPV4_DST:
            case IPV6_DST:
                return ((IPCriterion) criterion).ip().contains(packet.tuple.destination);
            case IP_PROTO:
                return ((IPProtocolCriterion) criterion).protocol() == packet.ipProtocol();
            case TCP_SRC:
                return ((TcpPortCriterion) criterion).tcpPort().toInt() == packet.tuple.sourcePort;
            case TCP_DST:
                return ((TcpPortCriterion) criterion).tcpPort().toInt() == packet.tuple.destinationPort;
            case UDP_SRC:
                return ((UdpPortCriterion) criterion).udpPort().toInt() == packet.tuple.sourcePort;
            case UDP_DST:
                return ((UdpPortCriterion) criterion).udpPort().toInt() == packet.tuple.destinationPort;
            case ICMPV4_TYPE:
                return ((IcmpTypeCriterion) criterion).icmpType() == packet.icmpType();
            case ICMPV6_TYPE:
                return ((Icmpv6TypeCriterion) criterion).icmpv6Type() == packet.icmpType();
            default:
                throw new AssertionError("the simulated switch cannot match " + criterion);
        }
    }

    @RequiredArgsConstructor
    private static final class Entry {
        final FlowRule rule;
        final long ends;
        long packets;
    }
}
