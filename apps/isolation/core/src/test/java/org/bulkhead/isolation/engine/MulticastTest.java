package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.LinkChange;
import org.bulkhead.isolation.api.LinkStatus;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PolicyDocument;
import org.bulkhead.isolation.review.PolicyProposal;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.Damage;
import org.bulkhead.isolation.sim.SimulatedHost;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.Data;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPacket;
import org.onlab.packet.IPv4;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.PTRRecord;
import org.xbill.DNS.Record;
import org.xbill.DNS.SRVRecord;
import org.xbill.DNS.Section;

class MulticastTest extends CampusFixture {
    private static final IpAddress GROUP = IpAddress.valueOf("239.1.1.1");
    private static final MacAddress GROUP_MAC = MacAddress.valueOf("01:00:5e:01:01:01");
    private static final String SERVICES =
            "'services': [{'name': 'tv', 'addresses': '239.1.1.1', 'ports': 'udp/5004', 'senders': '10.0.1.11'},"
                    + " {'name': 'print', 'addresses': '10.0.1.10', 'ports': 'tcp/631', 'attachment': 'of:0000000000000004/2'}]";
    private static final String NOTIFY = "NOTIFY * HTTP/1.1\r\nNTS: ssdp:alive\r\nLOCATION: %s\r\n\r\n";

    private final SimulatedHost media = campus.media;
    private final SimulatedHost phone = campus.phone;

    @BeforeEach
    void load() {
        campus.setPolicy("{" + SERVICES + "}");
    }

    @Test
    void aStreamReachesThoseWhoJoinedAndMayUseItAlsoWithoutTheController() {
        List.of(alice, phone, mallory).forEach(host -> report(host, 0x16));
        Grant grant = campus.grant(alice, "tv", 600);
        List.of(phone, campus.bob).forEach(host -> campus.grant(host, "tv", 600));

        assertThat(stream(media)).containsExactlyInAnyOrder(alice, phone);
        assertThat(stream(mallory)).isEmpty();
        campus.takeOver();
        campus.packetIns = 0;
        assertThat(stream(media)).containsExactlyInAnyOrder(alice, phone);
        assertThat(campus.packetIns).isZero();

        campus.revoke(grant);
        assertThat(stream(media)).containsExactly(phone);
        report(phone, 0x17);
        assertThat(stream(media)).isEmpty();
    }

    @Test
    void noStepOfADrainCostsAReceiverAFrame() {
        for (SimulatedHost host : List.of(alice, campus.bob)) {
            campus.grant(host, "tv", 600);
            report(host, 0x16);
        }
        stream(media);
        SimulatedPacket frame =
                SimulatedPacket.of(media, udp(media.ip, GROUP, 5004), false).toMac(GROUP_MAC);
        campus.afterEachChange =
                () -> assertThat(campus.switchedTo(media, frame)).contains(alice, campus.bob);

        for (int[] trunk : Campus.TRUNKS) {
            for (boolean drained : List.of(true, false)) {
                campus.engine.routing.changeLink(
                        Campus.trunk(trunk[0], trunk[1]), new LinkChange(drained, null), Campus.OPERATOR);
                campus.advanceMillis(1_500);
                assertThat(campus.engine.routing.linkAt(Campus.trunk(trunk[0], trunk[1])).state)
                        .isEqualTo(drained ? LinkStatus.State.DRAINED : LinkStatus.State.UP);
                assertThat(stream(media)).containsExactlyInAnyOrder(alice, campus.bob);
            }
        }
    }

    @Test
    void aSilentMemberAndAnIdleStreamLeaveNothingBehind() {
        int rules = campus.allRules();
        campus.grant(alice, "tv", 600);
        report(alice, 0x16);
        stream(media);
        assertThat(campus.allRules()).isGreaterThan(rules);

        campus.advance(135);

        assertThat(List.of(campus.allRules() - rules, campus.stored("group-members"), campus.stored("distributions")))
                .containsOnly(0);
    }

    @Test
    void theProposalCarriesWhatOnlyAuditModeLetThroughAndNoMore() {
        campus.setPolicy("{'networks': ['10.0.0.0/16', 'fd00::/64'], 'auditMode': '0.0.0.0/0'}");
        byte[] wakeUp = new Ethernet()
                .setSourceMACAddress(alice.mac)
                .setDestinationMACAddress(MacAddress.BROADCAST)
                .setEtherType((short) 0x0842)
                .setPayload(new Data(new byte[102]))
                .serialize();
        byte[] broadcast = SimulatedPacket.of(alice, udp(alice.ip, IpAddress.valueOf("10.0.255.255"), 137), false)
                .toMac(MacAddress.BROADCAST)
                .carrying("x");
        byte[] linkLocal = SimulatedPacket.of(
                        alice, udp(IpAddress.valueOf("169.254.1.1"), IpAddress.valueOf("169.254.1.2"), 9), false)
                .toMac(web.mac)
                .carrying("x");
        byte[] tv = SimulatedPacket.of(alice, udp(alice.ip, GROUP, 5004), false)
                .toMac(GROUP_MAC)
                .carrying("x");
        List<byte[]> frames = List.of(wakeUp, broadcast, linkLocal, tv);
        report(web, 0x16);
        frames.forEach(frame -> assertThat(campus.exchange(alice, frame, web)).hasSize(1));

        EngineQueries seen = campus.engine.queries;
        PolicyDocument proposal = PolicyProposal.of(
                Campus.policy("{'networks': ['10.0.0.0/16', 'fd00::/64']}"),
                seen.observations(),
                seen.frameObservations(),
                seen.bindings());
        campus.setPolicy("{}");
        frames.forEach(frame -> assertThat(campus.exchange(alice, frame, web)).isEmpty());
        campus.setPolicy(Json.tree(proposal).toString());

        frames.forEach(frame -> assertThat(campus.exchange(alice, frame, web)).hasSize(1));
        List.of(linkLocal, tv)
                .forEach(frame ->
                        assertThat(campus.exchange(alice, frame, mallory)).isEmpty());
        Policy adopted = Policy.read(Json.tree(proposal));
        assertThat(Json.tree(
                        PolicyProposal.of(adopted, seen.observations(), seen.frameObservations(), seen.bindings())))
                .isEqualTo(adopted.toJson());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"'ports': 'of:0000000000000001/1'", "'switches': 'of:0000000000000001'", "'groups': 'Staff'"})
    void enforcementBeginsWithOnePortSwitchOrGroup(String scope) {
        campus.setPolicy("{'auditMode': '0.0.0.0/0', 'enforced': {" + scope + "}}");
        campus.engine.commands.setOwner(
                campus.engine.queries.holderOf(alice.ip).orElseThrow().id,
                new DeviceOwner("alice", List.of("staff")),
                campus.now);
        campus.takeOver();

        assertThat(reaches(alice, 4000)).isFalse();
        assertThat(reaches(campus.bob, 4000)).isTrue();
    }

    @Test
    void aServerInAuditModeDoesNotReopenAConnectionThatEnforcementCut() {
        campus.setPolicy("{'auditMode': '0.0.0.0/0'}");
        assertThat(reaches(alice, 4000) && isAnswered(alice, 4000)).isTrue();

        campus.setPolicy("{'auditMode': '0.0.0.0/0', 'enforced': {'ports': 'of:0000000000000001/1'}}");

        assertThat(isAnswered(alice, 4000)).isFalse();
        assertThat(reaches(alice, 4000)).isFalse();
        assertThat(campus.send(web, SimulatedPacket.of(web, toWeb(alice, 4000).reverse(), false)))
                .containsExactly(alice);
    }

    @Test
    void mdnsShowsADeviceOnlyTheServicesThatItMayUse() throws IOException {
        campus.grant(alice, "print", 600);

        assertThat(campus.exchange(web, mdns(announcement()), mallory)).isEmpty();
        Message shown = new Message(
                campus.exchange(web, mdns(announcement()), alice).get(0).payload());

        assertThat(shown.getSection(Section.ANSWER))
                .map(Record::rdataToString)
                .containsExactly("office._ipp._tcp.local.", "0 0 631 web.local.", "10.0.1.10");
    }

    @ParameterizedTest
    @CsvSource({
        "http://10.0.1.10:631/x.xml, 1",
        "http://10.0.1.10:22/, 0",
        "http://10.0.1.11:631/, 0",
        "http://10.0.1.10:631@evil.test/, 0",
        "http://10.0.1.10.evil.test:631/, 0"
    })
    void ssdpShowsOnlyADescriptionThatTheDeviceMayFetchFromItsSender(String location, int frames) {
        campus.grant(alice, "print", 600);

        assertThat(campus.exchange(
                        web, ssdp(String.format(NOTIFY, location).getBytes(StandardCharsets.US_ASCII)), alice))
                .hasSize(frames);
    }

    @Test
    void noDamageToAMessageThrowsOrReachesAnotherDevice() throws IOException {
        campus.grant(alice, "print", 600);
        byte[] igmp =
                BaseEncoding.base16().decode("2200000000000002" + "04000000EF010101" + "06000001EF0101010A00010B");
        byte[] notify = String.format(NOTIFY, "http://10.0.1.10:631/x").getBytes(StandardCharsets.US_ASCII);
        byte[] records = announcement();
        Random dice = new Random(18);
        int shown = 0;
        for (int round = 0; round < 5_000; round++) {
            alice.fromController.clear();
            for (byte[] frame : List.of(
                    mdns(Damage.to(records, dice)), ssdp(Damage.to(notify, dice)), igmp(web, Damage.to(igmp, dice)))) {
                assertThat(campus.exchange(web, frame, mallory)).isEmpty();
            }
            shown += alice.fromController.size();
        }

        assertThat(shown).isBetween(2_000, 9_000);
    }

    private static byte[] announcement() throws IOException {
        Message message = new Message(0);
        message.getHeader().setFlag(Flags.QR);
        Name host = Name.fromString("web.local.");
        for (Map.Entry<String, Integer> service : List.of(Map.entry("_ipp", 631), Map.entry("_ssh", 22))) {
            Name type = Name.fromString(service.getKey() + "._tcp.local.");
            Name instance = Name.fromString("office", type);
            message.addRecord(new PTRRecord(type, DClass.IN, 120, instance), Section.ANSWER);
            message.addRecord(new SRVRecord(instance, DClass.IN, 120, 0, 0, service.getValue(), host), Section.ANSWER);
        }
        List.of("10.0.1.10", "10.0.1.13")
                .forEach(address -> message.addRecord(
                        new ARecord(host, DClass.IN, 120, InetAddresses.forString(address)), Section.ANSWER));
        return message.toWire();
    }

    private byte[] mdns(byte[] payload) {
        return SimulatedPacket.of(web, udp(web.ip, IpAddress.valueOf("224.0.0.251"), 5353), false)
                .toMac(GROUP_MAC)
                .carrying(payload);
    }

    private byte[] ssdp(byte[] payload) {
        return SimulatedPacket.of(web, udp(web.ip, IpAddress.valueOf("239.255.255.250"), 1900), false)
                .toMac(GROUP_MAC)
                .carrying(payload);
    }

    private List<SimulatedHost> stream(SimulatedHost sender) {
        List<SimulatedHost> receivers = campus.send(
                sender,
                SimulatedPacket.of(sender, udp(sender.ip, GROUP, 5004), false).toMac(GROUP_MAC));
        campus.advanceMillis(50);
        return receivers;
    }

    private void report(SimulatedHost host, int type) {
        campus.exchange(
                host,
                igmp(
                        host,
                        ByteBuffer.allocate(8)
                                .putInt(type << 24)
                                .put(GROUP.toOctets())
                                .array()),
                host);
        campus.advanceMillis(50);
    }

    private static byte[] igmp(SimulatedHost host, byte[] message) {
        IPacket packet = new IPv4()
                .setSourceAddress(host.ip.toString())
                .setDestinationAddress("224.0.0.22")
                .setProtocol(IPv4.PROTOCOL_IGMP)
                .setPayload(new Data(message));
        return new Ethernet()
                .setSourceMACAddress(host.mac)
                .setDestinationMACAddress(GROUP_MAC)
                .setVlanID(host.vlan.toShort())
                .setEtherType(Ethernet.TYPE_IPV4)
                .setPayload(packet)
                .serialize();
    }

    private static FiveTuple udp(IpAddress from, IpAddress to, int port) {
        return new FiveTuple(Protocol.UDP, from, port, to, port);
    }
}
