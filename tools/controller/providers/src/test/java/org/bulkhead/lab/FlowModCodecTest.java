package org.bulkhead.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IP;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.Ip6Address;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.TpPort;
import org.onlab.packet.VlanId;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.core.GroupId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchEntry;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchEntry.FlowRuleOperation;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchOperation;
import org.onosproject.net.meter.MeterId;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFFlowModFailedCode;
import org.projectfloodlight.openflow.protocol.OFFlowRemovedReason;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.types.OFErrorCauseData;
import org.projectfloodlight.openflow.types.U64;

class FlowModCodecTest {
    private static final OFFactory FACTORY = OFFactories.getFactory(OFVersion.OF_13);
    private static final DeviceId DEVICE = DeviceId.deviceId("of:0000000000000001");
    private static final DriverExtensions NO_DRIVER = new DriverExtensions(DEVICE, () -> null);
    private static final MacAddress MAC = MacAddress.valueOf("f2:00:00:00:00:8b");
    private static final MacAddress OTHER_MAC = MacAddress.valueOf("02:00:00:00:00:0c");
    private static final Ip4Address IP = Ip4Address.valueOf("192.168.0.200");
    private static final Ip6Address IP6 = Ip6Address.valueOf("fd00::b");
    private static final TpPort HIGH_PORT = TpPort.tpPort(49152);
    private static final TpPort LOW_PORT = TpPort.tpPort(80);
    private static final TpPort PORT_MASK = TpPort.tpPort(0xfff0);

    static Stream<TrafficSelector> selectors() {
        return Stream.of(
                        match(),
                        match().matchInPort(PortNumber.portNumber(7))
                                .matchEthSrc(MAC)
                                .matchEthDst(OTHER_MAC),
                        match().matchInPort(PortNumber.LOCAL).matchEthType(Ethernet.TYPE_LLDP),
                        match().matchEthDstMasked(MacAddress.IPV4_MULTICAST, MacAddress.IPV4_MULTICAST_MASK),
                        match().matchVlanId(VlanId.NONE),
                        match().matchVlanId(VlanId.ANY),
                        match().matchVlanId(VlanId.vlanId((short) 4094)).matchVlanPcp((byte) 5),
                        match().matchEthType(Ethernet.TYPE_ARP)
                                .matchArpOp(2)
                                .matchArpSha(MAC)
                                .matchArpTha(OTHER_MAC)
                                .matchArpSpa(IP)
                                .matchArpTpa(Ip4Address.valueOf("10.0.0.1")),
                        ipv4(47).matchIPSrc(IP.toIpPrefix())
                                .matchIPDst(IpPrefix.valueOf("10.0.0.0/15"))
                                .matchIPDscp((byte) 46),
                        ipv6(132).matchIPv6Src(IpPrefix.valueOf("fd00::/57")).matchIPv6Dst(IP6.toIpPrefix()),
                        ipv4(6).matchTcpSrc(HIGH_PORT).matchTcpDst(LOW_PORT),
                        ipv6(17).matchUdpSrc(HIGH_PORT).matchUdpDst(LOW_PORT),
                        ipv4(6).matchTcpSrcMasked(HIGH_PORT, PORT_MASK).matchTcpDstMasked(LOW_PORT, PORT_MASK),
                        ipv4(17).matchUdpSrcMasked(HIGH_PORT, PORT_MASK).matchUdpDstMasked(LOW_PORT, PORT_MASK),
                        ipv4(1).matchIcmpType((byte) 3).matchIcmpCode((byte) 4),
                        ipv6(58).add(Criteria.matchIcmpv6Type((short) 135))
                                .matchIcmpv6Code((byte) 0)
                                .matchIPv6NDTargetAddress(IP6),
                        ipv6(58).matchIcmpv6Type((byte) 128))
                .map(TrafficSelector.Builder::build);
    }

    static Stream<TrafficTreatment> treatments() {
        return Stream.of(
                        treat().drop(),
                        treat().punt().wipeDeferred(),
                        treat().setOutput(PortNumber.IN_PORT).setOutput(PortNumber.portNumber(3)),
                        treat().pushVlan()
                                .setVlanId(VlanId.vlanId((short) 100))
                                .setVlanPcp((byte) 3)
                                .setOutput(PortNumber.FLOOD),
                        treat().popVlan().setEthSrc(MAC).setEthDst(OTHER_MAC),
                        treat().setIpSrc(IP)
                                .setIpDst(Ip4Address.valueOf("10.0.0.1"))
                                .setIpDscp((byte) 46)
                                .decNwTtl(),
                        treat().add(Instructions.modL3IPv6Src(IP6))
                                .add(Instructions.modL3IPv6Dst(Ip6Address.valueOf("fd00::1"))),
                        treat().setEthDst(MAC).group(new GroupId(0x7000_0001)),
                        treat().setTcpSrc(HIGH_PORT).setTcpDst(LOW_PORT),
                        treat().setUdpSrc(HIGH_PORT).setUdpDst(LOW_PORT),
                        treat().meter(MeterId.meterId(9)).setQueue(2).setOutput(PortNumber.portNumber(1)),
                        treat().deferred().setOutput(PortNumber.portNumber(1)).transition(1))
                .map(TrafficTreatment.Builder::build);
    }

    @ParameterizedTest
    @MethodSource("selectors")
    void aSelectorReadsBackExactly(TrafficSelector selector) throws OFParseError {
        FlowRule rule = rule().withSelector(selector).build();

        assertThat(installed(rule).selector()).isEqualTo(selector);
        assertThat(rule.exactMatch(installed(rule))).isTrue();
    }

    @ParameterizedTest
    @MethodSource("treatments")
    void aTreatmentReadsBackExactly(TrafficTreatment treatment) throws OFParseError {
        TrafficTreatment read =
                installed(rule().withTreatment(treatment).build()).treatment();

        assertThat(read).isEqualTo(treatment);
        // ONOS's equality leaves these two out.
        assertThat(read.meters()).isEqualTo(treatment.meters());
        assertThat(read.clearedDeferred()).isEqualTo(treatment.clearedDeferred());
    }

    @Test
    void onlyTheHardTimeoutReachesTheSwitch() throws OFParseError {
        OFFlowMod mod = sent(rule().withHardTimeout(60).makeTemporary(10).build());

        assertThat(mod.getHardTimeout()).isEqualTo(60);
        assertThat(mod.getIdleTimeout()).isZero();
    }

    @Test
    void tcpFlagsAreLeftOutOfTheMatch() throws OFParseError {
        FlowRule rule = rule().withSelector(
                        ipv4(6).add(Criteria.matchTcpFlags(2)).build())
                .build();

        assertThat(installed(rule).selector()).isEqualTo(ipv4(6).build());
    }

    @Test
    void anyOtherUnknownFieldIsRefusedRatherThanLeftOut() {
        FlowRule rule = rule().withSelector(match().matchMplsBos(true).build()).build();

        assertThatThrownBy(() -> sent(rule))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("MPLS_BOS");
    }

    @ParameterizedTest
    @EnumSource(names = {"IDLE_TIMEOUT", "HARD_TIMEOUT", "DELETE", "GROUP_DELETE"})
    void aRemovalNamesItsRuleAndReason(OFFlowRemovedReason reason) throws OFParseError {
        FlowRule rule = rule().withSelector(ipv4(6).build()).build();
        OFFlowMod mod = sent(rule);

        FlowEntry removed = FlowModCodec.read(
                NO_DRIVER,
                overTheWire(FACTORY.buildFlowRemoved()
                        .setCookie(mod.getCookie())
                        .setTableId(mod.getTableId())
                        .setPriority(mod.getPriority())
                        .setMatch(mod.getMatch())
                        .setReason(reason)
                        .setPacketCount(U64.of(12))
                        .build()));

        assertThat(removed).isEqualTo(rule);
        assertThat(removed.id()).isEqualTo(rule.id());
        assertThat(removed.reason()).hasToString(reason.name());
        assertThat(removed.packets()).isEqualTo(12);
    }

    @Test
    void aFullTableFailsOnlyTheRuleThatTheSwitchQuotes() {
        FlowRule fits = rule().withPriority(1).build();
        FlowRule overflows = rule().withPriority(2).build();
        PendingFlowBatch batch = new PendingFlowBatch(new FlowRuleBatchOperation(
                List.of(
                        new FlowRuleBatchEntry(FlowRuleOperation.ADD, fits),
                        new FlowRuleBatchEntry(FlowRuleOperation.ADD, overflows)),
                DEVICE,
                1));
        byte[] quoted = Arrays.copyOf(
                ByteBufUtil.getBytes(
                        bytes(FlowModCodec.write(FlowRuleOperation.ADD, overflows, batch.xid(), FACTORY, NO_DRIVER))),
                64);

        batch.fail(FACTORY.errorMsgs()
                .buildFlowModFailedErrorMsg()
                .setCode(OFFlowModFailedCode.TABLE_FULL)
                .setData(OFErrorCauseData.of(quoted, OFVersion.OF_13))
                .build());

        assertThat(batch.result().isSuccess()).isFalse();
        assertThat(batch.result().failedItems()).containsExactly(overflows);
    }

    /** The rule as a switch that was sent it would report it. */
    private static FlowEntry installed(FlowRule rule) throws OFParseError {
        OFFlowMod mod = sent(rule);
        return FlowModCodec.read(
                NO_DRIVER,
                FACTORY.buildFlowStatsEntry()
                        .setCookie(mod.getCookie())
                        .setTableId(mod.getTableId())
                        .setPriority(mod.getPriority())
                        .setMatch(mod.getMatch())
                        .setInstructions(mod.getInstructions())
                        .build());
    }

    private static OFFlowMod sent(FlowRule rule) throws OFParseError {
        return overTheWire(FlowModCodec.write(FlowRuleOperation.ADD, rule, 1, FACTORY, NO_DRIVER));
    }

    @SuppressWarnings("unchecked")
    static <M extends OFMessage> M overTheWire(M message) throws OFParseError {
        return (M) FACTORY.getReader().readFrom(bytes(message));
    }

    private static ByteBuf bytes(OFMessage message) {
        ByteBuf bytes = Unpooled.buffer();
        message.writeTo(bytes);
        return bytes;
    }

    private static FlowRule.Builder rule() {
        return DefaultFlowRule.builder()
                .forDevice(DEVICE)
                .fromApp(new DefaultApplicationId(200, "test"))
                .withPriority(40001)
                .makePermanent();
    }

    private static TrafficSelector.Builder match() {
        return DefaultTrafficSelector.builder();
    }

    private static TrafficSelector.Builder ipv4(int protocol) {
        return match().matchEthType(Ethernet.TYPE_IPV4).matchIPProtocol((byte) protocol);
    }

    private static TrafficSelector.Builder ipv6(int protocol) {
        return match().matchEthType(Ethernet.TYPE_IPV6).matchIPProtocol((byte) protocol);
    }

    private static TrafficTreatment.Builder treat() {
        return DefaultTrafficTreatment.builder();
    }
}
