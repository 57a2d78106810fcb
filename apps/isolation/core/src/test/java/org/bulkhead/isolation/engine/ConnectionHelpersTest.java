package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.sim.Damage;
import org.bulkhead.isolation.sim.SimulatedHost;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.FlowPriority;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.IpAddress;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.CNAMERecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

class ConnectionHelpersTest extends CampusFixture {
    private static final String AT_WEB = "'addresses': '10.0.1.10', 'attachment': 'of:0000000000000004/2'";
    private static final String POLICY =
            "{'networks': '10.0.0.0/16', 'routers': {'name': 'gw', 'addresses': '10.0.0.12', 'attachment': 'of:0000000000000002/1', 'prefixes': '0.0.0.0/0'}, 'services': ["
                    + "{'name': 'ftp', 'ports': 'tcp/21', 'helper': 'ftp', " + AT_WEB + "},"
                    + "{'name': 'tftp', 'ports': 'udp/69', 'helper': 'tftp', " + AT_WEB + "},"
                    + "{'name': 'sip', 'ports': 'udp/5060', 'helper': 'sip', " + AT_WEB + "},"
                    + "{'name': 'dns', 'ports': 'udp/53', 'helper': 'dns', " + AT_WEB + "},"
                    + "{'name': 'vpn', 'protocols': ['esp', 47], " + AT_WEB + "},"
                    + "{'name': 'cloud', 'hostnames': ['*.example.com', 'App.example.org.'], 'ports': 'tcp/443', 'router': 'gw'}],"
                    + " 'rules': {'name': 'all', 'from': '10.0.0.0/16', 'service': 'dns'}}";
    private static final IpAddress CLOUD = IpAddress.valueOf("192.0.2.10");

    private final SimulatedHost router = campus.bob;

    @BeforeEach
    void load() {
        campus.setPolicy(POLICY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"227 Entering Passive Mode (10,9,9,9,117,48).\r\n", "229 Extended Passive Mode (|||30000|)\r\n"})
    void aPassiveReplyOpensOneConnectionUntilTheGrantEnds(String reply) {
        Grant grant = campus.grant(alice, "ftp", 600);
        assertThat(opens(alice, tcp(alice.ip, 4001, web.ip, 30_000))).isEmpty();

        tap(web, tcp(web.ip, 21, alice.ip, 4000), reply);

        assertThat(opens(mallory, tcp(mallory.ip, 4002, web.ip, 30_000))).isEmpty();
        assertThat(opens(alice, tcp(alice.ip, 4002, web.ip, 30_000))).containsExactly(web);
        assertThat(opens(alice, tcp(alice.ip, 4003, web.ip, 30_000))).isEmpty();
        campus.advance(1);
        campus.takeOver();
        assertThat(opens(alice, tcp(alice.ip, 4002, web.ip, 30_000))).containsExactly(web);
        campus.revoke(grant);
        assertThat(opens(alice, tcp(alice.ip, 4002, web.ip, 30_000))).isEmpty();
        campus.advance(130);
        assertThat(campus.stored("related-connections")).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "PORT 10,0,0,11,117,48;30000;true",
                "EPRT |1|10.0.0.11|30000|;30000;true",
                "PORT 10,0,0,66,117,48;30000;false",
                "PORT 10,0,0,11,1,189;445;false"
            })
    void anActiveCommandOpensOnlyAHighPortOfItsSender(String command, int port, boolean opened) {
        campus.grant(alice, "ftp", 600);

        tap(alice, tcp(alice.ip, 4000, web.ip, 21), command + "\r\n");

        assertThat(opens(web, tcp(web.ip, 20, mallory.ip, port))).isEmpty();
        assertThat(opens(web, tcp(web.ip, 20, alice.ip, port))).hasSize(opened ? 1 : 0);
    }

    @Test
    void aPacketThatOvertakesItsAnnouncementWaitsForIt() {
        campus.grant(alice, "tftp", 600);
        campus.inject(web, SimulatedPacket.of(web, udp(web.ip, 40_000, alice.ip, 4000), false));

        tap(alice, udp(alice.ip, 4000, web.ip, 69), "\0\1file\0octet\0");

        assertThat(campus.received.tuple).isEqualTo(udp(web.ip, 40_000, alice.ip, 4000));
    }

    @Test
    void withoutAGrantNoMessageOpensAnything() {
        tap(web, tcp(web.ip, 21, alice.ip, 4000), "229 Extended Passive Mode (|||30000|)\r\n");

        assertThat(opens(alice, tcp(alice.ip, 4002, web.ip, 30_000))).isEmpty();
    }

    @Test
    void mediaFlowBetweenTwoPhonesOnlyIfBothAgreeAndUntilTheCallEnds() {
        List.of(alice, mallory).forEach(phone -> campus.grant(phone, "sip", 600));
        FiveTuple media = udp(mallory.ip, 7000, alice.ip, 6000);
        tap(mallory, udp(mallory.ip, 5060, web.ip, 5060), sip("INVITE sip:a SIP/2.0", mallory.ip, 7000));
        tap(web, udp(web.ip, 5060, mallory.ip, 5060), sip("SIP/2.0 200 OK", alice.ip, 6000));
        assertThat(opens(mallory, media)).isEmpty();

        tap(web, udp(web.ip, 5060, alice.ip, 5060), sip("INVITE sip:a SIP/2.0", mallory.ip, 7000));
        tap(alice, udp(alice.ip, 5060, web.ip, 5060), sip("SIP/2.0 200 OK", alice.ip, 6000));

        assertThat(opens(mallory, media)).containsExactly(alice);
        assertThat(opens(alice, media.reverse())).containsExactly(mallory);
        assertThat(opens(mallory, udp(mallory.ip, 7000, alice.ip, 6002))).isEmpty();
        tap(alice, udp(alice.ip, 5060, web.ip, 5060), "BYE sip:b SIP/2.0\r\ni: one\r\n\r\n");
        assertThat(opens(mallory, media)).isEmpty();
    }

    @Test
    void aServerCallsAPhoneLongAfterItRegistered() {
        campus.grant(alice, "sip", 6_000);
        tap(alice, udp(alice.ip, 5060, web.ip, 5060), "REGISTER sip:a SIP/2.0\r\nCall-ID: r\r\n\r\n");
        campus.advance(1_000);

        assertThat(opens(web, udp(web.ip, 5060, alice.ip, 5060))).containsExactly(alice);
        assertThat(campus.table(4).rules()).anyMatch(rule -> rule.priority() == FlowPriority.CONNECTION_TAP.priority);
        assertThat(opens(web, udp(web.ip, 5060, mallory.ip, 5060))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "mail.example.com, 192.0.2.10, true",
        "a.b.EXAMPLE.com, 192.0.2.10, true",
        "app.example.org, 192.168.1.1, true",
        "example.com, 192.0.2.10, false",
        "badexample.com, 192.0.2.10, false",
        "a\\.example.com, 192.0.2.10, false",
        "mail.example.com, 192.168.1.1, false",
        "app.example.org, 10.0.1.11, false"
    })
    void anAnswerOpensItsAddressBehindTheRouterForTheDeviceThatAsked(String name, String address, boolean opened)
            throws IOException {
        List.of(alice, mallory).forEach(host -> campus.grant(host, "cloud", 600));

        answer(name, address, 30);

        assertThat(opens(alice, tcp(alice.ip, 4000, IpAddress.valueOf(address), 443)))
                .hasSize(opened ? 1 : 0);
        assertThat(opens(alice, tcp(alice.ip, 4000, IpAddress.valueOf(address), 22)))
                .isEmpty();
        assertThat(opens(mallory, tcp(mallory.ip, 4000, IpAddress.valueOf(address), 443)))
                .isEmpty();
    }

    @Test
    void aLiveConnectionOutlastsItsAnswerAndARestartButNotItsGrant() throws IOException {
        Grant grant = campus.grant(alice, "cloud", 6_000);
        answer("mail.example.com", CLOUD.toString(), 30);
        FiveTuple live = tcp(alice.ip, 4000, CLOUD, 443);
        for (int seconds = 0; seconds < 100; seconds += 5) {
            assertThat(opens(alice, live)).containsExactly(router);
            campus.advance(5);
        }
        campus.takeOver();

        assertThat(opens(alice, live)).containsExactly(router);
        assertThat(opens(alice, tcp(alice.ip, 4001, CLOUD, 443))).isEmpty();
        campus.revoke(grant);
        assertThat(opens(alice, live)).isEmpty();
        assertThat(campus.stored("dns-answers")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"esp, true", "gre, true", "sctp, false"})
    void anotherProtocolPassesBothWaysOnceItsClientHasBegun(String name, boolean allowed) {
        campus.grant(alice, "vpn", 600);
        FiveTuple tunnel = new FiveTuple(Protocol.named(name), alice.ip, 0, web.ip, 0);
        assertThat(opens(web, tunnel.reverse())).isEmpty();

        assertThat(opens(alice, tunnel)).hasSize(allowed ? 1 : 0);
        campus.takeOver();
        campus.controllerUp = false;

        assertThat(opens(web, tunnel.reverse())).hasSize(allowed ? 1 : 0);
    }

    @Test
    void noDamageToAMessageThrowsOrOpensAnythingElse() throws IOException {
        List.of("ftp", "tftp", "sip", "cloud").forEach(service -> campus.grant(alice, service, 600));
        Map<FiveTuple, byte[]> samples = Map.of(
                udp(web.ip, 53, alice.ip, 4000), response("mail.example.com", "192.0.2.10", 30),
                udp(alice.ip, 5060, web.ip, 5060),
                        sip("INVITE sip:a SIP/2.0", alice.ip, 6000).getBytes(StandardCharsets.US_ASCII),
                udp(web.ip, 5060, alice.ip, 5060),
                        sip("SIP/2.0 200 OK", web.ip, 7000).getBytes(StandardCharsets.US_ASCII),
                tcp(alice.ip, 4000, web.ip, 21),
                        "EPRT |1|10.0.0.11|30000|\r\nPORT 10,0,0,11,117,48\r\n".getBytes(StandardCharsets.US_ASCII),
                udp(alice.ip, 4000, web.ip, 69), new byte[] {0, 1, 'f', 0});
        Random dice = new Random(18);
        for (int round = 0; round < 4_000; round++) {
            samples.entrySet().stream()
                    .sorted(Map.Entry.comparingByKey(Comparator.comparing(FiveTuple::toString)))
                    .forEach(sample -> {
                        SimulatedHost sender = sample.getKey().source.equals(web.ip) ? web : alice;
                        campus.engine.onTap(
                                Frame.parse(SimulatedPacket.of(sender, sample.getKey(), true)
                                        .carrying(Damage.to(sample.getValue(), dice))),
                                campus.now);
                    });
        }

        assertThat(opens(alice, udp(alice.ip, 6000, mallory.ip, 7000))).isEmpty();
        assertThat(opens(alice, tcp(alice.ip, 4000, CLOUD, 443))).containsExactly(router);
    }

    private List<SimulatedHost> opens(SimulatedHost sender, FiveTuple packet) {
        List<SimulatedHost> receivers = campus.send(sender, SimulatedPacket.of(sender, packet, false));
        campus.advanceMillis(150);
        return receivers;
    }

    private void tap(SimulatedHost sender, FiveTuple packet, String text) {
        campus.engine.onTap(Frame.parse(SimulatedPacket.of(sender, packet, true).carrying(text)), campus.now);
        campus.settle();
    }

    private void answer(String name, String address, int seconds) throws IOException {
        tap(
                web,
                udp(web.ip, 53, alice.ip, 4000),
                new String(response(name, address, seconds), StandardCharsets.ISO_8859_1));
    }

    /** By way of an alias, as cloud services answer. */
    private static byte[] response(String name, String address, int seconds) throws IOException {
        Name asked = Name.fromString(name, Name.root);
        Name edge = Name.fromString("edge.cdn.test.");
        Message message = Message.newQuery(Record.newRecord(asked, Type.A, DClass.IN));
        message.getHeader().setID(1);
        message.getHeader().setFlag(Flags.QR);
        message.addRecord(new CNAMERecord(asked, DClass.IN, 3_600, edge), Section.ANSWER);
        message.addRecord(new ARecord(edge, DClass.IN, seconds, InetAddresses.forString(address)), Section.ANSWER);
        return message.toWire();
    }

    private static String sip(String start, IpAddress address, int port) {
        return start + "\r\nCall-ID: one\r\n\r\nv=0\r\nc=IN IP4 " + address + "\r\nm=audio " + port + " RTP/AVP 0\r\n";
    }

    private static FiveTuple tcp(IpAddress from, int port, IpAddress to, int toPort) {
        return new FiveTuple(Protocol.TCP, from, port, to, toPort);
    }

    private static FiveTuple udp(IpAddress from, int port, IpAddress to, int toPort) {
        return new FiveTuple(Protocol.UDP, from, port, to, toPort);
    }
}
