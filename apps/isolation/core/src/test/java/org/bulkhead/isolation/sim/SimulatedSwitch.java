package org.bulkhead.isolation.sim;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.FlowTable;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.MaskedValue;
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
import org.onosproject.net.flow.criteria.TunnelIdCriterion;
import org.onosproject.net.flow.criteria.UdpPortCriterion;
import org.onosproject.net.flow.criteria.VlanIdCriterion;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.flow.instructions.Instructions.OutputInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModEtherInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModVlanIdInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction;

/** Flow tables that can be asked where a packet goes. They have goto, metadata, conntrack, groups, hard timeouts, counters and a size. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class SimulatedSwitch {
    static final PortNumber MISS = PortNumber.ANY;
    /** These packets have no content, so there is nothing for a helper to read. */
    static final PortNumber TAP = PortNumber.LOCAL;

    public int capacity = Integer.MAX_VALUE;
    /** It goes on forwarding, and gets no flow changes. */
    public boolean masterless;

    final SimulatedConntrack conntrack = new SimulatedConntrack();

    final SimulatedGroups groups = new SimulatedGroups();
    final Multiset<PortNumber> sentPackets = HashMultiset.create();
    /** What a packet adds to its counters. */
    int weight = 1;

    private final Predicate<PortNumber> isLive;
    private final Map<FlowRule, Entry> table = new HashMap<>();

    public int size() {
        return table.size();
    }

    public int connectionRules() {
        return (int) table.keySet().stream()
                .filter(rule -> rule.selector().getCriterion(Criterion.Type.IP_PROTO) != null
                        && rule.selector().getCriterion(Criterion.Type.IPV6_ND_TARGET) == null)
                .count();
    }

    public Set<FlowRule> rules() {
        return table.values().stream().map(entry -> entry.rule).collect(Collectors.toSet());
    }

    public void wipe() {
        table.clear();
        conntrack.wipe();
    }

    /** False if the table is full. */
    boolean add(FlowRule rule, long now) {
        if (table.size() >= capacity && !table.containsKey(rule)) {
            return false;
        }
        table.put(rule, new Entry(rule, rule.hardTimeout() == 0 ? Long.MAX_VALUE : now + rule.hardTimeout() * 1000L));
        return true;
    }

    public void remove(FlowRule rule) {
        table.remove(rule);
    }

    void expire(long now) {
        table.values().removeIf(entry -> entry.ends <= now);
    }

    List<FlowStats> report(long now) {
        return table.values().stream()
                .map(entry -> new FlowStats(
                        entry.rule.id().value(),
                        tableOf(entry.rule),
                        entry.packets,
                        entry.packets * SimulatedGroups.PACKET_BYTES,
                        (entry.ends - now) / 1000))
                .collect(Collectors.toList());
    }

    /** The flows as an engine reads them back, as far as it looks at them. */
    List<InstalledFlow> dump() {
        return rules().stream().map(SimulatedSwitch::asInstalled).collect(Collectors.toList());
    }

    /** Where the packet leaves, and as what. One that matches no flow goes to {@link #MISS}, and a copy to the controller's port. */
    List<Map.Entry<PortNumber, SimulatedPacket>> forward(PortNumber in, SimulatedPacket packet) {
        List<Map.Entry<PortNumber, SimulatedPacket>> outputs = new ArrayList<>();
        lookUp(FlowTable.INGRESS.id, in, 0, 0, packet, outputs);
        outputs.forEach(output -> sentPackets.add(output.getKey(), weight));
        return outputs;
    }

    private void lookUp(
            int id,
            PortNumber in,
            long metadata,
            int state,
            SimulatedPacket packet,
            List<Map.Entry<PortNumber, SimulatedPacket>> outputs) {
        Optional<Entry> hit = table.values().stream()
                .filter(entry -> tableOf(entry.rule) == id)
                .filter(entry -> entry.rule.selector().criteria().stream()
                        .allMatch(each -> matches(each, in, metadata, state, packet)))
                .max(Comparator.comparingInt(entry -> entry.rule.priority()));
        if (hit.isEmpty()) {
            if (id == FlowTable.INGRESS.id) {
                outputs.add(Map.entry(MISS, packet));
            }
            return;
        }
        hit.get().packets += weight;
        TrafficTreatment treatment = hit.get().rule.treatment();
        for (SimulatedConntrack.Action action :
                Iterables.filter(treatment.allInstructions(), SimulatedConntrack.Action.class)) {
            int found = conntrack.track(packet, action);
            if (action.next != null) {
                lookUp(action.next.id, in, metadata, found, packet, outputs);
            }
        }
        List<Instruction> actions = groups.expand(treatment.allInstructions(), packet, isLive, weight);
        SimulatedPacket changed = rewrite(actions, packet);
        Iterables.filter(actions, OutputInstruction.class).forEach(action -> {
            boolean up = action.port().equals(PortNumber.CONTROLLER);
            if (up && state != 0 && !treatment.allInstructions().contains(SimulatedConntrack.CLEAR)) {
                throw new AssertionError("ONOS cannot parse a packet-in with the tracker's fields");
            }
            PortNumber notCopied = (hit.get().rule.id().value() & FlowStats.TAP) != 0 ? TAP : MISS;
            // Each output gets the frame as the actions before it have left it.
            outputs.add(Map.entry(
                    up && id != FlowTable.COPY.id ? notCopied : output(action.port(), in),
                    rewrite(actions.subList(0, actions.indexOf(action)), packet)));
        });
        if (treatment.tableTransition() != null) {
            if (treatment.tableTransition().tableId() <= id) {
                throw new AssertionError("a switch refuses a goto to an earlier table");
            }
            Instructions.MetadataInstruction write = treatment.writeMetadata();
            long next = write == null
                    ? metadata
                    : metadata & ~write.metadataMask() | write.metadata() & write.metadataMask();
            lookUp(treatment.tableTransition().tableId(), in, next, state, changed, outputs);
        }
    }

    private static InstalledFlow asInstalled(FlowRule rule) {
        InstalledFlow flow =
                new InstalledFlow(rule.deviceId(), tableOf(rule), rule.id().value(), rule.priority());
        for (Criterion each : rule.selector().criteria()) {
            boolean source = each.type().name().endsWith("_SRC");
            HeaderField port = source ? HeaderField.SOURCE_PORT : HeaderField.DESTINATION_PORT;
            if (each instanceof IPCriterion) {
                byte[] address = ((IPCriterion) each).ip().address().toOctets();
                flow.matching(
                        source ? HeaderField.SOURCE : HeaderField.DESTINATION,
                        new MaskedValue(
                                address.length * Byte.SIZE, new BigInteger(1, address), BigInteger.ONE.negate()));
            } else if (each instanceof TcpPortCriterion) {
                flow.matching(
                        port, port.exactly(((TcpPortCriterion) each).tcpPort().toInt()));
            } else if (each instanceof UdpPortCriterion) {
                flow.matching(
                        port, port.exactly(((UdpPortCriterion) each).udpPort().toInt()));
            } else if (each instanceof PortCriterion) {
                flow.matching(
                        HeaderField.IN_PORT,
                        HeaderField.IN_PORT.exactly(
                                ((PortCriterion) each).port().toLong()));
            } else if (each instanceof IPProtocolCriterion) {
                flow.matching(
                        HeaderField.PROTOCOL, HeaderField.PROTOCOL.exactly(((IPProtocolCriterion) each).protocol()));
            } else if (each instanceof IcmpTypeCriterion) {
                flow.matching(
                        HeaderField.ICMP_TYPE, HeaderField.ICMP_TYPE.exactly(((IcmpTypeCriterion) each).icmpType()));
            } else if (each instanceof Icmpv6TypeCriterion) {
                flow.matching(
                        HeaderField.ICMP_TYPE,
                        HeaderField.ICMP_TYPE.exactly(((Icmpv6TypeCriterion) each).icmpv6Type()));
            }
        }
        Iterables.filter(rule.treatment().allInstructions(), Instructions.GroupInstruction.class)
                .forEach(group ->
                        flow.applied.add(FlowAction.group(group.groupId().id())));
        return flow;
    }

    private static int tableOf(FlowRule rule) {
        return ((IndexTableId) rule.table()).id();
    }

    private static SimulatedPacket rewrite(List<Instruction> actions, SimulatedPacket packet) {
        MacAddress from = packet.from;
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
            } else if (change == L2ModificationInstruction.L2SubType.ETH_SRC) {
                from = ((ModEtherInstruction) action).mac();
            } else if (vlan.equals(VlanId.NONE) != (change == L2ModificationInstruction.L2SubType.VLAN_PUSH)) {
                throw new AssertionError(change + " on a frame with VLAN " + vlan);
            } else if (change == L2ModificationInstruction.L2SubType.VLAN_ID) {
                vlan = ((ModVlanIdInstruction) action).vlanId();
            } else {
                vlan = vlan.equals(VlanId.NONE) ? VlanId.vlanId((short) 0) : VlanId.NONE;
            }
        }
        return new SimulatedPacket(packet.tuple, packet.reply, from, to, vlan, dscp);
    }

    private static int port(Criterion masked, SimulatedPacket packet) {
        return masked.type().name().contains("_SRC") ? packet.tuple.sourcePort : packet.tuple.destinationPort;
    }

    private static PortNumber output(PortNumber out, PortNumber in) {
        if (out.equals(in)) {
            throw new AssertionError("a switch drops what is sent to its input port by number");
        }
        return out.equals(PortNumber.IN_PORT) ? in : out;
    }

    private static boolean matches(
            Criterion criterion, PortNumber in, long metadata, int state, SimulatedPacket packet) {
        switch (criterion.type()) {
            case TUNNEL_ID:
                return SimulatedConntrack.matches((TunnelIdCriterion) criterion, state);
            case ARP_SPA:
            case ARP_TPA:
            case IPV6_ND_TARGET:
                return false;
            case ETH_DST:
                return ((EthCriterion) criterion).mac().equals(packet.to);
            case METADATA:
                return ((MetadataCriterion) criterion).metadata() == metadata;
            case IN_PORT:
                return ((PortCriterion) criterion).port().equals(in);
            case VLAN_VID:
                return ((VlanIdCriterion) criterion).vlanId().equals(packet.vlan);
            case ETH_SRC:
                return ((EthCriterion) criterion).mac().equals(packet.from);
            case ETH_SRC_MASKED:
                EthCriterion prefix = (EthCriterion) criterion;
                return (packet.from.toLong() & prefix.mask().toLong())
                        == prefix.mac().toLong();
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
            case TCP_SRC_MASKED:
            case TCP_DST_MASKED:
                TcpPortCriterion tcp = (TcpPortCriterion) criterion;
                return (port(criterion, packet) & tcp.mask().toInt())
                        == tcp.tcpPort().toInt();
            case TCP_SRC:
                return ((TcpPortCriterion) criterion).tcpPort().toInt() == packet.tuple.sourcePort;
            case TCP_DST:
                return ((TcpPortCriterion) criterion).tcpPort().toInt() == packet.tuple.destinationPort;
            case UDP_SRC_MASKED:
            case UDP_DST_MASKED:
                UdpPortCriterion udp = (UdpPortCriterion) criterion;
                return (port(criterion, packet) & udp.mask().toInt())
                        == udp.udpPort().toInt();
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
