package org.bulkhead.switchsim;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFBarrierReply;
import org.projectfloodlight.openflow.protocol.OFCapabilities;
import org.projectfloodlight.openflow.protocol.OFControllerRole;
import org.projectfloodlight.openflow.protocol.OFDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFeaturesReply;
import org.projectfloodlight.openflow.protocol.OFFlowAdd;
import org.projectfloodlight.openflow.protocol.OFFlowModFlags;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFFlowRemovedReason;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFMeterFeaturesStatsReply;
import org.projectfloodlight.openflow.protocol.OFPacketIn;
import org.projectfloodlight.openflow.protocol.OFPortDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFPortStatsReply;
import org.projectfloodlight.openflow.protocol.OFRoleReply;
import org.projectfloodlight.openflow.protocol.OFStatsReplyFlags;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.IPv4Address;
import org.projectfloodlight.openflow.types.IPv4AddressWithMask;
import org.projectfloodlight.openflow.types.IpDscp;
import org.projectfloodlight.openflow.types.IpProtocol;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TransportPort;

/** Two leaves under one spine, with the test as their controller. */
class LeafSpineNetworkTest {
    private static final OFFactory OF = OFFactories.getFactory(OFVersion.OF_13);
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final int UPLINK = 201;
    private static final int CONTROLLER = OFPort.CONTROLLER.getPortNumber();

    private long now;
    private final LeafSpineNetwork network = new LeafSpineNetwork(1, 2, 4, () -> now);
    private final EmulatedSwitch near = network.switches.get(0);
    private final EmulatedSwitch far = network.switches.get(1);
    private final EmulatedSwitch spine = network.switches.get(2);
    private final ConnectionAttempt attempt = new ConnectionAttempt(network.clients.get(0), 0);

    @BeforeEach
    void askForEverything() {
        network.switches.forEach(device ->
                tell(device, rule(5, CONTROLLER).setMatch(OF.matchWildcardAll()).build()));
    }

    @Test
    void answersTheHandshake() {
        OFFeaturesReply features = ask(near, OF.buildFeaturesRequest().build(), OFFeaturesReply.class);
        assertThat(features.getDatapathId().getLong()).isEqualTo(near.id);
        assertThat(features.getCapabilities())
                .as("without these, ONOS never polls")
                .containsExactlyInAnyOrder(
                        OFCapabilities.FLOW_STATS, OFCapabilities.TABLE_STATS, OFCapabilities.PORT_STATS);
        assertThat(ask(spine, OF.buildPortDescStatsRequest().build(), OFPortDescStatsReply.class)
                        .getEntries())
                .extracting(port -> port.getPortNo().getPortNumber())
                .containsExactly(1, 2);
        assertThat(ask(spine, OF.buildPortStatsRequest().build(), OFPortStatsReply.class)
                        .getEntries())
                .hasSize(2);
        assertThat(ask(near, OF.buildDescStatsRequest().build(), OFDescStatsReply.class)
                        .getHwDesc())
                .isEqualTo("switchsim");
        assertThat(ask(near, OF.buildMeterFeaturesStatsRequest().build(), OFMeterFeaturesStatsReply.class)
                        .getFeatures()
                        .getMaxMeter())
                .isZero();
        assertThat(ask(
                                near,
                                OF.buildRoleRequest()
                                        .setRole(OFControllerRole.ROLE_MASTER)
                                        .build(),
                                OFRoleReply.class)
                        .getRole())
                .isEqualTo(OFControllerRole.ROLE_MASTER);
        assertThat(ask(near, OF.buildBarrierRequest().setXid(77).build(), OFBarrierReply.class)
                        .getXid())
                .isEqualTo(77);
    }

    @Test
    void aProbeComesBackFromTheNeighbour() {
        byte[] probe = ByteBuffer.allocate(60).putShort(12, (short) 0x88cc).array();

        packetOut(far, UPLINK, probe);

        OFPacketIn seen = only(spine, OFPacketIn.class);
        assertThat(seen.getMatch().get(MatchField.IN_PORT)).isEqualTo(OFPort.of(2));
        assertThat(seen.getData()).isEqualTo(probe);
        assertThat(spine.packetIns()).isZero();
    }

    @Test
    void aRelayedHandshakeCountsOnlyWithTheLastRuleOfItsPath() {
        network.handshakes.open(attempt);
        packetOut(far, 1, only(near, OFPacketIn.class).getData());
        packetOut(near, 2, only(far, OFPacketIn.class).getData());
        assertThat(HostFrames.flags(only(near, OFPacketIn.class).getData())).isEqualTo(HostFrames.ACK);

        for (Runnable step : path()) {
            assertThat(attempt.took).isEqualTo(ConnectionAttempt.NEVER);
            now += 10;
            step.run();
        }

        assertThat(attempt.took).isEqualTo(60);
    }

    @Test
    void rulesAloneDoNotMakeUpForALostSyn() {
        network.handshakes.open(attempt);
        byte[] syn = only(near, OFPacketIn.class).getData();
        path().forEach(Runnable::run);
        packetOut(far, 2, syn); // to the wrong host
        assertThat(attempt.took).isEqualTo(ConnectionAttempt.NEVER);

        now = 500;
        packetOut(near, OFPort.TABLE.getPortNumber(), syn);

        assertThat(attempt.took).isEqualTo(500);
        assertThat(network.switches).extracting(EmulatedSwitch::packetIns).containsExactly(1L, 0L, 0L);
    }

    @Test
    void theHighestRuleThatMatchesWins() {
        path().forEach(Runnable::run);
        tell(
                spine,
                OF.buildFlowAdd()
                        .setPriority(30)
                        .setMatch(ipv4().setExact(MatchField.IP_DSCP, IpDscp.DSCP_8)
                                .build())
                        .build());
        tell(spine, dropFrom("10.0.130.0/24"));
        assertThat(attempt.hasItsWholePath()).isTrue();

        tell(spine, dropFrom("10.0.129.0/24"));

        assertThat(attempt.hasItsWholePath()).isFalse();
    }

    @Test
    void aLoopLeadsNowhere() {
        path().forEach(Runnable::run);
        tell(spine, exact(attempt, true, OFPort.IN_PORT.getPortNumber()).build());
        tell(
                near,
                rule(30, OFPort.IN_PORT.getPortNumber())
                        .setMatch(OF.buildMatch()
                                .setExact(MatchField.IN_PORT, OFPort.of(UPLINK))
                                .build())
                        .build());

        network.handshakes.open(attempt);

        assertThat(attempt.hasItsWholePath()).isFalse();
    }

    @Test
    void reportsALargeTableInPartsAsItWasGiven() {
        OFFlowAdd first = exact(attempt, true, UPLINK).build();
        tell(near, first);
        network.handshakes.open(attempt);
        for (int i = 0; i < 5000; i++) {
            tell(
                    near,
                    exact(new ConnectionAttempt(attempt.client, 0), true, UPLINK)
                            .build());
        }
        now = 3 * SECOND;

        tell(near, OF.buildFlowStatsRequest().build());

        List<OFFlowStatsReply> parts = received(near, OFFlowStatsReply.class);
        List<OFFlowStatsEntry> entries =
                parts.stream().flatMap(part -> part.getEntries().stream()).collect(Collectors.toList());
        assertThat(parts)
                .filteredOn(part -> !part.getFlags().contains(OFStatsReplyFlags.REPLY_MORE))
                .containsExactly(parts.get(parts.size() - 1));
        assertThat(entries).hasSize(5002);
        assertThat(near.polls()).isEqualTo(1);
        assertThat(entries.get(1).getMatch()).isEqualTo(first.getMatch());
        assertThat(entries.get(1).getInstructions()).isEqualTo(first.getInstructions());
        assertThat(entries.get(1).getPacketCount().getValue()).isEqualTo(1);
        assertThat(entries.get(1).getDurationSec()).isEqualTo(3);
    }

    @Test
    void aTableReportedUnaskedIsNoPoll() {
        OFFlowAdd rule = exact(attempt, true, UPLINK).build();
        tell(near, rule);

        near.report();

        assertThat(only(near, OFFlowStatsReply.class).getEntries())
                .extracting(OFFlowStatsEntry::getMatch)
                .contains(rule.getMatch());
        assertThat(near.polls()).isZero();
    }

    @Test
    void rulesEndByDeletionAndByAge() {
        OFFlowAdd there = exact(attempt, true, UPLINK).build();
        tell(near, there);
        tell(near, exact(attempt, false, 2).setHardTimeout(10).build());

        tell(
                near,
                OF.buildFlowDeleteStrict()
                        .setPriority(21)
                        .setMatch(there.getMatch())
                        .build());
        now = 9 * SECOND;
        near.expire();
        assertThat(near.table.rules()).hasSize(3);
        tell(
                near,
                OF.buildFlowDeleteStrict()
                        .setPriority(20)
                        .setMatch(there.getMatch())
                        .build());
        now = 10 * SECOND;
        near.expire();

        assertThat(received(near, OFFlowRemoved.class))
                .extracting(OFFlowRemoved::getReason)
                .containsExactly(OFFlowRemovedReason.DELETE, OFFlowRemovedReason.HARD_TIMEOUT);
        tell(near, there);
        tell(near, OF.buildFlowDelete().setMatch(ipv4().build()).build());
        assertThat(near.table.rules()).extracting(rule -> rule.priority).containsExactly(5);
    }

    private List<Runnable> path() {
        return List.of(
                () -> tell(near, exact(attempt, true, UPLINK).build()),
                () -> tell(far, exact(attempt, true, 1).build()),
                () -> tell(spine, exact(attempt, true, 2).build()),
                () -> tell(far, exact(attempt, false, UPLINK).build()),
                () -> tell(near, exact(attempt, false, 2).build()),
                () -> tell(spine, exact(attempt, false, 1).build()));
    }

    private static OFFlowAdd.Builder exact(ConnectionAttempt of, boolean there, int port) {
        return rule(20, port)
                .setMatch(ipv4().setExact(MatchField.IP_PROTO, IpProtocol.TCP)
                        .setExact(there ? MatchField.IPV4_SRC : MatchField.IPV4_DST, IPv4Address.of(of.client.address))
                        .setExact(there ? MatchField.TCP_SRC : MatchField.TCP_DST, TransportPort.of(of.port))
                        .setExact(
                                there ? MatchField.TCP_DST : MatchField.TCP_SRC,
                                TransportPort.of(ConnectionAttempt.SERVER_PORT))
                        .build());
    }

    private static OFFlowAdd dropFrom(String prefix) {
        return OF.buildFlowAdd()
                .setPriority(30)
                .setMatch(ipv4().setMasked(MatchField.IPV4_SRC, IPv4AddressWithMask.of(prefix))
                        .build())
                .build();
    }

    private static org.projectfloodlight.openflow.protocol.match.Match.Builder ipv4() {
        return OF.buildMatch().setExact(MatchField.ETH_TYPE, EthType.IPv4);
    }

    private static OFFlowAdd.Builder rule(int priority, int port) {
        return OF.buildFlowAdd()
                .setPriority(priority)
                .setFlags(Set.of(OFFlowModFlags.SEND_FLOW_REM))
                .setInstructions(List.of(OF.instructions().applyActions(output(port))));
    }

    private static List<OFAction> output(int port) {
        return List.of(OF.actions().output(OFPort.of(port), 0xffff));
    }

    private static void packetOut(EmulatedSwitch device, int port, byte[] frame) {
        tell(
                device,
                OF.buildPacketOut()
                        .setInPort(OFPort.CONTROLLER)
                        .setActions(output(port))
                        .setData(frame)
                        .build());
    }

    private static <T> T ask(EmulatedSwitch device, OFMessage request, Class<T> type) {
        tell(device, request);
        return only(device, type);
    }

    private static void tell(EmulatedSwitch device, OFMessage message) {
        ByteBuf bytes = Unpooled.buffer();
        message.writeTo(bytes);
        device.handle(bytes.nioBuffer());
    }

    private static <T> T only(EmulatedSwitch device, Class<T> type) {
        List<T> messages = received(device, type);
        assertThat(messages).hasSize(1);
        return messages.get(0);
    }

    private static <T> List<T> received(EmulatedSwitch device, Class<T> type) {
        ByteBuf bytes = Unpooled.copiedBuffer(device.outbox.bytes().flip());
        device.outbox.bytes().clear();
        List<T> messages = new ArrayList<>();
        try {
            while (bytes.isReadable()) {
                messages.add(type.cast(OF.getReader().readFrom(bytes)));
            }
        } catch (OFParseError e) {
            throw new AssertionError(e);
        }
        return messages;
    }
}
