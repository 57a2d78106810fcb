package org.bulkhead.lab;

import java.math.BigInteger;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import lombok.extern.slf4j.Slf4j;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.TpPort;
import org.onlab.packet.VlanId;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.criteria.ArpHaCriterion;
import org.onosproject.net.flow.criteria.ArpOpCriterion;
import org.onosproject.net.flow.criteria.ArpPaCriterion;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.Criterion.Type;
import org.onosproject.net.flow.criteria.EthCriterion;
import org.onosproject.net.flow.criteria.EthTypeCriterion;
import org.onosproject.net.flow.criteria.ExtensionCriterion;
import org.onosproject.net.flow.criteria.IPCriterion;
import org.onosproject.net.flow.criteria.IPDscpCriterion;
import org.onosproject.net.flow.criteria.IPProtocolCriterion;
import org.onosproject.net.flow.criteria.IPv6NDTargetAddressCriterion;
import org.onosproject.net.flow.criteria.IcmpCodeCriterion;
import org.onosproject.net.flow.criteria.IcmpTypeCriterion;
import org.onosproject.net.flow.criteria.Icmpv6CodeCriterion;
import org.onosproject.net.flow.criteria.Icmpv6TypeCriterion;
import org.onosproject.net.flow.criteria.MetadataCriterion;
import org.onosproject.net.flow.criteria.PortCriterion;
import org.onosproject.net.flow.criteria.TcpPortCriterion;
import org.onosproject.net.flow.criteria.TunnelIdCriterion;
import org.onosproject.net.flow.criteria.UdpPortCriterion;
import org.onosproject.net.flow.criteria.VlanIdCriterion;
import org.onosproject.net.flow.criteria.VlanPcpCriterion;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFMatchV3;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.protocol.oxm.OFOxm;
import org.projectfloodlight.openflow.types.ArpOpcode;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.ICMPv4Code;
import org.projectfloodlight.openflow.types.ICMPv4Type;
import org.projectfloodlight.openflow.types.IPAddress;
import org.projectfloodlight.openflow.types.IpDscp;
import org.projectfloodlight.openflow.types.IpProtocol;
import org.projectfloodlight.openflow.types.Masked;
import org.projectfloodlight.openflow.types.OFMetadata;
import org.projectfloodlight.openflow.types.OFValueType;
import org.projectfloodlight.openflow.types.OFVlanVidMatch;
import org.projectfloodlight.openflow.types.TransportPort;
import org.projectfloodlight.openflow.types.U64;
import org.projectfloodlight.openflow.types.U8;
import org.projectfloodlight.openflow.types.VlanPcp;

/**
 * Translates selectors to OpenFlow matches and back. The core replaces any rule that does not read
 * back exactly as it was written, so each field's two directions are declared together.
 */
@Slf4j
final class MatchCodec {

    private static final Map<Type, BiConsumer<Criterion, Match.Builder>> WRITERS = new EnumMap<>(Type.class);
    private static final Map<MatchField<?>, Function<Match, Criterion>> EXACT_READERS = new HashMap<>();
    private static final Map<MatchField<?>, Function<Match, Criterion>> MASKED_READERS = new HashMap<>();

    static {
        exact(
                Type.IN_PORT,
                MatchField.IN_PORT,
                (PortCriterion c) -> OpenFlowIds.port(c.port()),
                v -> Criteria.matchInPort(OpenFlowIds.port(v)));
        exact(
                Type.METADATA,
                MatchField.METADATA,
                (MetadataCriterion c) -> OFMetadata.ofRaw(c.metadata()),
                v -> Criteria.matchMetadata(v.getValue().getValue()));
        exact(
                Type.TUNNEL_ID,
                MatchField.TUNNEL_ID,
                (TunnelIdCriterion c) -> U64.of(c.tunnelId()),
                v -> Criteria.matchTunnelId(v.getValue()));
        mac(Type.ETH_SRC, MatchField.ETH_SRC, Criteria::matchEthSrc);
        mac(Type.ETH_DST, MatchField.ETH_DST, Criteria::matchEthDst);
        maskedMac(Type.ETH_SRC_MASKED, MatchField.ETH_SRC, Criteria::matchEthSrcMasked);
        maskedMac(Type.ETH_DST_MASKED, MatchField.ETH_DST, Criteria::matchEthDstMasked);
        exact(
                Type.ETH_TYPE,
                MatchField.ETH_TYPE,
                (EthTypeCriterion c) ->
                        EthType.of(Short.toUnsignedInt(c.ethType().toShort())),
                v -> Criteria.matchEthType(v.getValue()));
        vlan();
        exact(
                Type.VLAN_PCP,
                MatchField.VLAN_PCP,
                (VlanPcpCriterion c) -> VlanPcp.of(c.priority()),
                v -> Criteria.matchVlanPcp(v.getValue()));

        exact(
                Type.ARP_OP,
                MatchField.ARP_OP,
                (ArpOpCriterion c) -> ArpOpcode.of(c.arpOp()),
                v -> Criteria.matchArpOp(v.getOpcode()));
        exact(
                Type.ARP_SHA,
                MatchField.ARP_SHA,
                (ArpHaCriterion c) -> OpenFlowIds.mac(c.mac()),
                v -> Criteria.matchArpSha(OpenFlowIds.mac(v)));
        exact(
                Type.ARP_THA,
                MatchField.ARP_THA,
                (ArpHaCriterion c) -> OpenFlowIds.mac(c.mac()),
                v -> Criteria.matchArpTha(OpenFlowIds.mac(v)));
        exact(
                Type.ARP_SPA,
                MatchField.ARP_SPA,
                (ArpPaCriterion c) -> OpenFlowIds.ipv4(c.ip()),
                v -> Criteria.matchArpSpa(OpenFlowIds.ip(v)));
        exact(
                Type.ARP_TPA,
                MatchField.ARP_TPA,
                (ArpPaCriterion c) -> OpenFlowIds.ipv4(c.ip()),
                v -> Criteria.matchArpTpa(OpenFlowIds.ip(v)));

        prefix(Type.IPV4_SRC, MatchField.IPV4_SRC, OpenFlowIds::ipv4, OpenFlowIds::ip, Criteria::matchIPSrc);
        prefix(Type.IPV4_DST, MatchField.IPV4_DST, OpenFlowIds::ipv4, OpenFlowIds::ip, Criteria::matchIPDst);
        prefix(Type.IPV6_SRC, MatchField.IPV6_SRC, OpenFlowIds::ipv6, OpenFlowIds::ip, Criteria::matchIPv6Src);
        prefix(Type.IPV6_DST, MatchField.IPV6_DST, OpenFlowIds::ipv6, OpenFlowIds::ip, Criteria::matchIPv6Dst);
        exact(
                Type.IP_PROTO,
                MatchField.IP_PROTO,
                (IPProtocolCriterion c) -> IpProtocol.of(c.protocol()),
                v -> Criteria.matchIPProtocol(v.getIpProtocolNumber()));
        exact(
                Type.IP_DSCP,
                MatchField.IP_DSCP,
                (IPDscpCriterion c) -> IpDscp.of(c.ipDscp()),
                v -> Criteria.matchIPDscp(v.getDscpValue()));

        tcp(Type.TCP_SRC, Type.TCP_SRC_MASKED, MatchField.TCP_SRC, Criteria::matchTcpSrc, Criteria::matchTcpSrcMasked);
        tcp(Type.TCP_DST, Type.TCP_DST_MASKED, MatchField.TCP_DST, Criteria::matchTcpDst, Criteria::matchTcpDstMasked);
        udp(Type.UDP_SRC, Type.UDP_SRC_MASKED, MatchField.UDP_SRC, Criteria::matchUdpSrc, Criteria::matchUdpSrcMasked);
        udp(Type.UDP_DST, Type.UDP_DST_MASKED, MatchField.UDP_DST, Criteria::matchUdpDst, Criteria::matchUdpDstMasked);
        exact(
                Type.ICMPV4_TYPE,
                MatchField.ICMPV4_TYPE,
                (IcmpTypeCriterion c) -> ICMPv4Type.of(c.icmpType()),
                v -> Criteria.matchIcmpType(v.getType()));
        exact(
                Type.ICMPV4_CODE,
                MatchField.ICMPV4_CODE,
                (IcmpCodeCriterion c) -> ICMPv4Code.of(c.icmpCode()),
                v -> Criteria.matchIcmpCode(v.getCode()));
        exact(
                Type.ICMPV6_TYPE,
                MatchField.ICMPV6_TYPE,
                (Icmpv6TypeCriterion c) -> U8.of(c.icmpv6Type()),
                v -> Criteria.matchIcmpv6Type(v.getValue()));
        exact(
                Type.ICMPV6_CODE,
                MatchField.ICMPV6_CODE,
                (Icmpv6CodeCriterion c) -> U8.of(c.icmpv6Code()),
                v -> Criteria.matchIcmpv6Code(v.getValue()));
        exact(
                Type.IPV6_ND_TARGET,
                MatchField.IPV6_ND_TARGET,
                (IPv6NDTargetAddressCriterion c) -> OpenFlowIds.ipv6(c.targetAddress()),
                v -> Criteria.matchIPv6NDTargetAddress(OpenFlowIds.ip(v)));

        // An app that relies on TCP flags must go as wrong here as it does on stock ONOS.
        WRITERS.put(
                Type.TCP_FLAGS, (c, match) -> log.warn("ONOS cannot match {}: the rule is installed without it", c));
    }

    private MatchCodec() {}

    /** @throws UnsupportedOperationException for a field that the lab cannot translate */
    static Match write(TrafficSelector selector, OFFactory factory, DriverExtensions driver) {
        Match.Builder match = factory.buildMatch();
        for (Criterion criterion : selector.criteria()) {
            if (criterion instanceof ExtensionCriterion) {
                driver.write((ExtensionCriterion) criterion, factory).ifPresent(field -> set(field, match));
                continue;
            }
            BiConsumer<Criterion, Match.Builder> writer = WRITERS.get(criterion.type());
            if (writer == null) {
                throw new UnsupportedOperationException("The lab's controller cannot match on " + criterion.type());
            }
            writer.accept(criterion, match);
        }
        return match.build();
    }

    /** Skips unknown fields, which only a rule from outside ONOS can have. */
    static TrafficSelector read(Match match, DriverExtensions driver) {
        TrafficSelector.Builder selector = DefaultTrafficSelector.builder();
        for (MatchField<?> field : match.getMatchFields()) {
            Function<Match, Criterion> reader = (match.isExact(field) ? EXACT_READERS : MASKED_READERS).get(field);
            if (reader != null) {
                selector.add(reader.apply(match));
            } else if (field.equals(MatchField.CONNTRACK_STATE) && !match.isExact(field)) {
                driver.read(((OFMatchV3) match).getOxmList().get(field)).ifPresent(selector::add);
            }
        }
        return selector.build();
    }

    @SuppressWarnings("unchecked") // A criterion's type determines its class.
    private static <C extends Criterion, V extends OFValueType<V>> void exact(
            Type type, MatchField<V> field, Function<C, V> write, Function<V, Criterion> read) {
        WRITERS.put(type, (c, match) -> match.setExact(field, write.apply((C) c)));
        EXACT_READERS.put(field, match -> read.apply(match.get(field)));
    }

    @SuppressWarnings("unchecked") // A criterion's type determines its class.
    private static <C extends Criterion, V extends OFValueType<V>> void masked(
            Type type, MatchField<V> field, Function<C, Masked<V>> write, BiFunction<V, V, Criterion> read) {
        WRITERS.put(type, (c, match) -> match.setMasked(field, write.apply((C) c)));
        MASKED_READERS.put(
                field,
                match -> read.apply(
                        match.getMasked(field).getValue(),
                        match.getMasked(field).getMask()));
    }

    private static void mac(
            Type type,
            MatchField<org.projectfloodlight.openflow.types.MacAddress> field,
            Function<MacAddress, Criterion> criterion) {
        exact(type, field, (EthCriterion c) -> OpenFlowIds.mac(c.mac()), v -> criterion.apply(OpenFlowIds.mac(v)));
    }

    private static void maskedMac(
            Type type,
            MatchField<org.projectfloodlight.openflow.types.MacAddress> field,
            BiFunction<MacAddress, MacAddress, Criterion> criterion) {
        masked(
                type,
                field,
                (EthCriterion c) -> Masked.of(OpenFlowIds.mac(c.mac()), OpenFlowIds.mac(c.mask())),
                (v, mask) -> criterion.apply(OpenFlowIds.mac(v), OpenFlowIds.mac(mask)));
    }

    private static void vlan() {
        MatchField<OFVlanVidMatch> field = MatchField.VLAN_VID;
        WRITERS.put(Type.VLAN_VID, (c, match) -> {
            VlanId vlan = ((VlanIdCriterion) c).vlanId();
            if (vlan.equals(VlanId.ANY)) {
                match.setMasked(field, OFVlanVidMatch.PRESENT, OFVlanVidMatch.PRESENT);
            } else {
                match.setExact(
                        field,
                        vlan.equals(VlanId.NONE) ? OFVlanVidMatch.UNTAGGED : OFVlanVidMatch.ofVlan(vlan.toShort()));
            }
        });
        EXACT_READERS.put(field, match -> {
            OFVlanVidMatch vid = match.get(field);
            return Criteria.matchVlanId(vid.isPresentBitSet() ? VlanId.vlanId(vid.getVlan()) : VlanId.NONE);
        });
        MASKED_READERS.put(field, match -> Criteria.matchVlanId(VlanId.ANY));
    }

    private static <V extends IPAddress<V>> void prefix(
            Type type,
            MatchField<V> field,
            Function<IpAddress, V> write,
            Function<V, IpAddress> read,
            Function<IpPrefix, Criterion> criterion) {
        // OpenFlowJ turns a mask of all ones into an exact match.
        masked(
                type,
                field,
                (IPCriterion c) -> Masked.of(
                        write.apply(c.ip().address()),
                        write.apply(IpAddress.makeMaskPrefix(c.ip().version(), c.ip().prefixLength()))),
                (v, mask) -> criterion.apply(
                        IpPrefix.valueOf(read.apply(v), new BigInteger(1, mask.getBytes()).bitCount())));
        EXACT_READERS.put(
                field, match -> criterion.apply(read.apply(match.get(field)).toIpPrefix()));
    }

    private static void tcp(
            Type type,
            Type maskedType,
            MatchField<TransportPort> field,
            Function<TpPort, Criterion> one,
            BiFunction<TpPort, TpPort, Criterion> block) {
        exact(
                type,
                field,
                (TcpPortCriterion c) -> OpenFlowIds.transport(c.tcpPort()),
                v -> one.apply(OpenFlowIds.transport(v)));
        masked(
                maskedType,
                field,
                (TcpPortCriterion c) -> Masked.of(OpenFlowIds.transport(c.tcpPort()), OpenFlowIds.transport(c.mask())),
                (v, mask) -> block.apply(OpenFlowIds.transport(v), OpenFlowIds.transport(mask)));
    }

    private static void udp(
            Type type,
            Type maskedType,
            MatchField<TransportPort> field,
            Function<TpPort, Criterion> one,
            BiFunction<TpPort, TpPort, Criterion> block) {
        exact(
                type,
                field,
                (UdpPortCriterion c) -> OpenFlowIds.transport(c.udpPort()),
                v -> one.apply(OpenFlowIds.transport(v)));
        masked(
                maskedType,
                field,
                (UdpPortCriterion c) -> Masked.of(OpenFlowIds.transport(c.udpPort()), OpenFlowIds.transport(c.mask())),
                (v, mask) -> block.apply(OpenFlowIds.transport(v), OpenFlowIds.transport(mask)));
    }

    private static <V extends OFValueType<V>> void set(OFOxm<V> field, Match.Builder match) {
        if (field.isMasked()) {
            match.setMasked(field.getMatchField(), field.getValue(), field.getMask());
        } else {
            match.setExact(field.getMatchField(), field.getValue());
        }
    }
}
