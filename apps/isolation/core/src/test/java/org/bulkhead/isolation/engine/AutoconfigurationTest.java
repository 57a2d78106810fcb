package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedHost;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.net.api.Protocol;
import org.junit.jupiter.api.Test;
import org.onlab.packet.Data;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPacket;
import org.onlab.packet.IPv4;
import org.onlab.packet.IPv6;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.UDP;
import org.onlab.packet.VlanId;
import org.onlab.packet.ndp.RouterAdvertisement;

/** DHCP, router discovery and address conflict detection. */
class AutoconfigurationTest extends CampusFixture {
    private static final String SERVER = "192.0.2.67";
    private static final String OUTSIDER = "192.0.2.99";
    private static final String LEASED = "10.0.0.9";
    private static final int[] REQUEST = {53, 1, 3, 255};
    private static final int[] ACK = {53, 1, 5, 54, 4, 192, 0, 2, 67, 255};

    private final SimulatedHost router = campus.bob;

    @Test
    void aRenewalIsAnsweredByTheServerBehindTheRelayEvenAfterARestart() {
        useRelay("10.0.0.0/16");
        lease(0);
        campus.restart();

        assertThat(campus.exchange(alice, dhcp(alice, LEASED, SERVER, REQUEST, 0), router))
                .anyMatch(Frame::isUdp);
        assertThat(campus.exchange(router, dhcp(router, SERVER, LEASED, ACK, 0), alice))
                .hasSize(1);
        assertThat(events("spoofing")).isEmpty();
    }

    @Test
    void renewalsPassInTheSwitchesOnlyOnceTheControllerHasBeenGoneForAWhile() {
        useRelay("10.0.0.0/16");
        lease(0);
        campus.advance(100);
        campus.packetIns = 0;
        assertThat(renews(alice, SERVER)).isFalse(); // It is no valid message, which only the controller can tell.
        assertThat(campus.packetIns).isEqualTo(2);

        campus.controllerUp = false;
        campus.advance(30);

        assertThat(renews(alice, SERVER) && renews(alice, router.ip.toString())).isTrue();
        assertThat(renews(alice, OUTSIDER) || renews(mallory, SERVER)).isFalse();
        campus.controllerUp = true;
        campus.advance(1);
        assertThat(renews(alice, SERVER)).isFalse();
    }

    @Test
    void aDeviceInQuarantineHasNoFlowsForRenewals() {
        useRelay("10.0.0.0/16");
        int before = campus.allRules();
        lease(0);
        campus.advance(1);
        assertThat(campus.allRules()).isGreaterThan(before);

        campus.engine.commands.quarantine(alice.ip, "", false, Campus.OPERATOR, campus.now);
        campus.advance(11);

        assertThat(campus.allRules()).isEqualTo(before);
    }

    @Test
    void dhcpIsNoWayToOrFromAnyOtherHostBehindTheRouter() {
        useRelay("10.0.0.0/16");
        lease(0);

        assertThat(campus.exchange(alice, dhcp(alice, LEASED, OUTSIDER, REQUEST, 0), router))
                .isEmpty();
        assertThat(campus.exchange(router, dhcp(router, OUTSIDER, LEASED, ACK, 0), alice))
                .isEmpty();
        assertThat(events("spoofing")).hasSize(1);
    }

    @Test
    void optionsInTheServerNameFieldAreRead() {
        useRelay("10.0.0.0/16");
        assertThat(lease(2)).isEqualTo(Binding.Source.DHCP);
    }

    @Test
    void optionsInTheFileFieldAreRead() {
        useRelay("10.0.0.0/16");
        assertThat(lease(1)).isEqualTo(Binding.Source.DHCP);
    }

    @Test
    void aLeaseEarnsTheRuleOfARangeButNotThatOfOneAddress() {
        SimulatedPacket packet = SimulatedPacket.of(
                alice, new FiveTuple(Protocol.TCP, IpAddress.valueOf(LEASED), 4000, web.ip, 80), false);
        useRelay("10.0.0.8/31", LEASED);
        lease(0);
        assertThat(campus.send(alice, packet)).containsExactly(web);

        useRelay(LEASED);
        assertThat(campus.send(alice, packet)).isEmpty();
    }

    @Test
    void afterARestartTheRouterIsSolicitedUntilItAdvertises() {
        useRelay("10.0.0.0/16");
        router.fromController.clear();
        campus.restart();
        assertThat(router.fromController)
                .filteredOn(frame -> frame.kind() == Frame.Kind.ROUTER_SOLICITATION)
                .hasSizeBetween(2, 8);

        IPacket advertisement = new IPv6()
                .setSourceAddress(IpAddress.valueOf("fe80::1").toOctets())
                .setDestinationAddress(
                        IpAddress.valueOf("fe80::42:55ff:fe4c:4b00").toOctets())
                .setHopLimit((byte) 255)
                .setNextHeader(IPv6.PROTOCOL_ICMP6)
                .setPayload(new ICMP6().setIcmpType(ICMP6.ROUTER_ADVERTISEMENT).setPayload(new RouterAdvertisement()));
        campus.exchange(
                router, ethernet(router, FrameBuilder.CONTROLLER_MAC, Ethernet.TYPE_IPV6, advertisement), router);
        campus.advance(200);

        assertThat(router.fromController).isEmpty();
        byte[] question = FrameBuilder.neighbourProbe(IpAddress.valueOf("fe80::1"), MacAddress.BROADCAST, VlanId.NONE);
        assertThat(campus.exchange(alice, question, alice))
                .extracting(Frame::sourceMac)
                .containsExactly(router.mac);
    }

    @Test
    void aServerIsNeverSoughtFromTheZeroAddress() {
        campus.grant(alice, "web", 60);
        campus.engine.commands.unbind(
                campus.engine.queries.holderOf(web.ip).orElseThrow().id, Campus.OPERATOR, campus.now);
        web.fromController.clear();

        assertThat(reaches(alice, 4000)).isTrue();

        assertThat(web.fromController)
                .anyMatch(frame -> frame.kind() == Frame.Kind.NEIGHBOUR_REQUEST)
                .noneMatch(frame -> frame.source().isZero());
    }

    @Test
    void aHolderThatIsCheckingItsAddressIsNotChallengedFromTheZeroAddress() {
        alice.awake = false;
        byte[] check =
                FrameBuilder.arpRequest(alice.mac, IpAddress.valueOf(0), alice.ip, MacAddress.BROADCAST, VlanId.NONE);
        campus.exchange(alice, check, alice);

        campus.send(mallory, SimulatedPacket.of(mallory, toWeb(alice, 4000), false));
        campus.advance(2);

        assertThat(alice.fromController)
                .hasSizeGreaterThan(1)
                .noneMatch(frame -> frame.source().isZero());
    }

    private boolean renews(SimulatedHost client, String server) {
        FiveTuple request = new FiveTuple(Protocol.UDP, IpAddress.valueOf(LEASED), 68, IpAddress.valueOf(server), 67);
        List<SimulatedHost> asked = campus.send(client, SimulatedPacket.of(client, request, false));
        List<SimulatedHost> answered = campus.send(router, SimulatedPacket.of(router, request.reverse(), true));
        return asked.contains(router) && answered.contains(client);
    }

    private void useRelay(String... trusted) {
        campus.setPolicy(
                "{'networks': ['10.0.0.0/16', 'fd00::/64'], 'dhcpServers': '" + router.ip + "', 'services': " + WEB
                        + ", 'rules': {'name': 'r', 'service': 'web', 'from': ['" + String.join("','", trusted) + "']}"
                        + ", 'routers': {'name': 'r', 'addresses': ['" + router.ip + "', '" + router.ip6
                        + "'], 'prefixes': '192.0.2.0/24', 'attachment': '" + router.port + "'}}");
    }

    private Binding.Source lease(int overload) {
        campus.exchange(alice, dhcp(alice, "0.0.0.0", "255.255.255.255", REQUEST, 0), router);
        assertThat(campus.exchange(router, dhcp(router, router.ip.toString(), LEASED, ACK, overload), alice))
                .hasSize(1);
        IpAddress leased = IpAddress.valueOf(LEASED);
        return campus.engine.queries.holderOf(leased).orElseThrow().sources.get(leased);
    }

    /** A request from alice, or an answer to her. With an overload, the options go into the field that it names. */
    private byte[] dhcp(SimulatedHost sender, String from, String to, int[] options, int overload) {
        boolean request = sender == alice;
        ByteBuffer message = ByteBuffer.allocate(300).put(new byte[] {(byte) (request ? 1 : 2), 1, 6});
        message.position(16).put(IpAddress.valueOf(request ? "0.0.0.0" : LEASED).toOctets());
        message.position(28).put(alice.mac.toBytes());
        message.position(236).putInt(0x63825363);
        if (overload != 0) {
            message.put(new byte[] {52, 1, (byte) overload, -1}).position(overload == 1 ? 108 : 44);
        }
        Arrays.stream(options).forEach(value -> message.put((byte) value));
        IPacket udp = new UDP()
                .setSourcePort(request ? 68 : 67)
                .setDestinationPort(request ? 67 : 68)
                .setPayload(new Data(message.array()));
        IPacket ip = new IPv4()
                .setSourceAddress(from)
                .setDestinationAddress(to)
                .setProtocol(IPv4.PROTOCOL_UDP)
                .setPayload(udp);
        return ethernet(sender, request ? router.mac : alice.mac, Ethernet.TYPE_IPV4, ip);
    }

    private static byte[] ethernet(SimulatedHost sender, MacAddress to, short type, IPacket payload) {
        return new Ethernet()
                .setSourceMACAddress(sender.mac)
                .setDestinationMACAddress(to)
                .setEtherType(type)
                .setPayload(payload)
                .serialize();
    }
}
