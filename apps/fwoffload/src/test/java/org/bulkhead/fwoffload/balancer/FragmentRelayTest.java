package org.bulkhead.fwoffload.balancer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Ipv4Fragments;
import org.onlab.packet.Data;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP;
import org.onlab.packet.IPacket;
import org.onlab.packet.IPv4;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.TCP;
import org.onlab.packet.UDP;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.PortNumber;

class FragmentRelayTest {
    private static final ConnectPoint UPLINK = ConnectPoint.deviceConnectPoint("of:ded1000000000001/50");
    private static final ConnectPoint RETURNED = new ConnectPoint(UPLINK.deviceId(), PortNumber.CONTROLLER);
    private static final byte[] PROTOCOLS = {IPv4.PROTOCOL_TCP, IPv4.PROTOCOL_UDP, IPv4.PROTOCOL_ICMP};
    private static final int CLIENT = 0x0a00000b;
    private static final int POOL = 0x0a000114;
    private static final int BACKEND = 0x0a000401;
    private static final int TRANSPORT_AT = 38;

    @Property(tries = 300, seed = "1")
    void fragmentsInAnyOrderBecomeThoseOfADatagramToTheBackend(
            @ForAll @IntRange(max = 2) int protocol,
            @ForAll @IntRange(min = 1, max = 9_000) int size,
            @ForAll @IntRange(min = POOL + 1) int backend,
            @ForAll Random random) {
        FragmentRelay relay = new FragmentRelay();
        byte[] payload = new byte[size];
        random.nextBytes(payload);
        List<byte[]> sent = fragments(PROTOCOLS[protocol], POOL, payload);
        Collections.shuffle(sent, random);

        List<byte[]> delivered = new ArrayList<>();
        for (byte[] fragment : sent) {
            for (byte[] out : relay.onFrame(UPLINK, Frame.parse(fragment), 0)) {
                boolean isProbe = Frame.parse(out).destination().equals(IpAddress.valueOf(POOL));
                delivered.addAll(isProbe ? answer(relay, out, backend) : List.of(out));
            }
        }

        assertThat(delivered).containsExactlyInAnyOrderElementsOf(fragments(PROTOCOLS[protocol], backend, payload));
    }

    @Example
    void aProbeIsTheWholePacketWithoutItsPayload() {
        for (byte protocol : new byte[] {IPv4.PROTOCOL_TCP, IPv4.PROTOCOL_ICMP}) {
            Frame first = Frame.parse(fragments(protocol, POOL, new byte[3_000]).get(0));

            assertThat(Ipv4Fragments.withoutPayload(first, 7))
                    .isEqualTo(fragments(protocol, POOL, new byte[0]).get(0));
        }
    }

    @Example
    void nothingFollowsAProbeThatWasNotTranslated() {
        FragmentRelay relay = new FragmentRelay();
        List<Frame> sent = datagram();

        assertThat(answer(relay, relay.onFrame(UPLINK, sent.get(0), 0).get(0), POOL))
                .isEmpty();
        assertThat(relay.onFrame(UPLINK, sent.get(1), 0)).isEmpty();
    }

    @Example
    void anAnswerServesNeitherAnotherPortNorALaterDatagram() {
        FragmentRelay relay = new FragmentRelay();
        List<Frame> sent = datagram();
        answer(relay, relay.onFrame(UPLINK, sent.get(0), 0).get(0), BACKEND);

        assertThat(relay.onFrame(new ConnectPoint(UPLINK.deviceId(), PortNumber.portNumber(1)), sent.get(1), 0))
                .isEmpty();
        assertThat(relay.onFrame(UPLINK, sent.get(1), 2_000)).hasSize(1);
        assertThat(relay.onFrame(UPLINK, sent.get(2), 2_001)).isEmpty();
    }

    @Example
    void aPortsRateIsLimited() {
        FragmentRelay relay = new FragmentRelay();
        Frame first = datagram().get(0);
        int probes = 0;
        for (int i = 0; i < 2 * FragmentRelay.FRAMES_PER_SECOND; i++) {
            probes += relay.onFrame(UPLINK, first, 0).size();
        }

        assertThat(probes).isEqualTo(FragmentRelay.FRAMES_PER_SECOND);
        assertThat(relay.onFrame(UPLINK, first, 1_000)).hasSize(1);
    }

    private static List<byte[]> answer(FragmentRelay relay, byte[] probe, int backend) {
        Frame asked = Frame.parse(probe);
        assertThat(asked.isFragment()).isFalse();
        byte[] translated = Ipv4Fragments.withAddresses(asked, asked.source(), IpAddress.valueOf(backend));
        return relay.onFrame(RETURNED, Frame.parse(translated), 0);
    }

    private static List<Frame> datagram() {
        return fragments(IPv4.PROTOCOL_UDP, POOL, new byte[3_000]).stream()
                .map(Frame::parse)
                .collect(Collectors.toList());
    }

    private static List<byte[]> fragments(byte protocol, int to, byte[] payload) {
        byte[] whole = frame(header(protocol, to), transport(protocol, payload));
        int end = TRANSPORT_AT - 20 + ByteBuffer.wrap(whole).getChar(TRANSPORT_AT - 18);
        setChecksum(whole, protocol, end);
        List<byte[]> fragments = new ArrayList<>();
        for (int at = TRANSPORT_AT; at < end; at += 1_480) {
            IPv4 ip = header(protocol, to)
                    .setFlags((byte) (at + 1_480 < end ? 1 : 0))
                    .setFragmentOffset((short) ((at - TRANSPORT_AT) / 8));
            fragments.add(frame(ip, new Data(Arrays.copyOfRange(whole, at, Math.min(at + 1_480, end)))));
        }
        return fragments;
    }

    /** ONOS's own drops a second carry, so it is now and then wrong. */
    private static void setChecksum(byte[] whole, byte protocol, int end) {
        boolean icmp = protocol == IPv4.PROTOCOL_ICMP;
        int at = TRANSPORT_AT + (icmp ? 2 : protocol == IPv4.PROTOCOL_TCP ? 16 : 6);
        ByteBuffer.wrap(whole).putShort(at, (short) 0);
        BigInteger sum = new BigInteger(1, Arrays.copyOfRange(whole, TRANSPORT_AT - (icmp ? 0 : 8), end))
                .shiftLeft(end % 2 * 8)
                .add(BigInteger.valueOf(icmp ? 0 : protocol + end - TRANSPORT_AT));
        ByteBuffer.wrap(whole)
                .putShort(at, (short) ~sum.mod(BigInteger.valueOf(0xffff)).intValue());
    }

    private static IPacket transport(byte protocol, byte[] payload) {
        if (protocol == IPv4.PROTOCOL_ICMP) {
            return new ICMP().setIcmpType((byte) 8).setPayload(new Data(Bytes.concat(new byte[4], payload)));
        }
        IPacket header = protocol == IPv4.PROTOCOL_TCP
                ? new TCP().setSourcePort(4000).setDestinationPort(80).setOptions(new byte[8])
                : new UDP().setSourcePort(4000).setDestinationPort(53);
        return header.setPayload(new Data(payload));
    }

    private static IPv4 header(byte protocol, int to) {
        return new IPv4()
                .setProtocol(protocol)
                .setIdentification((short) 7)
                .setSourceAddress(CLIENT)
                .setDestinationAddress(to);
    }

    private static byte[] frame(IPv4 ip, IPacket body) {
        body.setParent(ip);
        return new Ethernet()
                .setSourceMACAddress(MacAddress.valueOf(2))
                .setDestinationMACAddress(MacAddress.valueOf(4))
                .setVlanID((short) 1)
                .setEtherType(Ethernet.TYPE_IPV4)
                .setPayload(ip.setPayload(body))
                .serialize();
    }
}
