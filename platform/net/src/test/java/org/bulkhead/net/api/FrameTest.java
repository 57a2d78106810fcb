package org.bulkhead.net.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.bulkhead.net.api.Frame.Kind;
import org.onlab.packet.Data;
import org.onlab.packet.DeserializationException;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPv4;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.TCP;
import org.onlab.packet.VlanId;

class FrameTest {
    private static final String ETHERNET = "020000000002 020000000001";
    private static final String A_TO_B = "0a000001 0a000002";
    private static final String A_TO_B_6 = "fd000000000000000000000000000001 fd000000000000000000000000000002";
    private static final String UDP_HEADER = "0fa0 0035 0008 0000";
    private static final String SYN = ipv4(6, "0000", "0fa0 0050 00000064 00000000 5002 ffff 0000 0000");
    private static final String ARP =
            ETHERNET + "0806 0001 0800 06 04 0001 020000000001 0a000001 000000000000 0a000002";
    private static final String TOO_BIG =
            ipv4(1, "0000", "0304 0000 00000500 45000600 00004000 4006 0000 0a000002 0a000009 0fa0 0050 00000000");
    private static final String FIRST_FRAGMENT_6 = ipv6(0, "2c00 000000000000 1100 0001 00000007" + UDP_HEADER);
    private static final String DHCP_ACK = ipv4(
            17,
            "0000",
            "0043 0044 0000 0000 02010600" + "00".repeat(12) + "0a000805" + "00".repeat(8) + "020000000002"
                    + "00".repeat(202) + "63825363 00 0104ffff0000 350105 ff");

    @Property(tries = 2000, seed = "1")
    void noBytesMakeItThrow(@ForAll @Size(max = 100) byte[] bytes) {
        assertUsable(Frame.parse(bytes));
    }

    @Property(tries = 20_000, seed = "2")
    void noDamageToARealFrameMakesItThrow(
            @ForAll("samples") String sample,
            @ForAll @Size(min = 2, max = 8) byte[] damage,
            @ForAll @IntRange(max = 400) int keep) {
        byte[] bytes = bytes(sample);
        for (int i = 0; i + 1 < damage.length; i += 2) {
            bytes[Math.floorMod(damage[i], bytes.length)] = damage[i + 1];
        }

        assertUsable(Frame.parse(bytes));
        assertUsable(Frame.parse(Arrays.copyOf(bytes, keep)));
    }

    @Property(seed = "3")
    void aFrameCutShortIsMalformed(@ForAll("samples") String sample, @ForAll @IntRange(min = 1, max = 42) int missing) {
        byte[] bytes = bytes(sample);

        assertThat(Frame.parse(bytes).kind()).isNotEqualTo(Kind.MALFORMED);
        assertThat(Frame.parse(Arrays.copyOf(bytes, bytes.length - missing)).kind())
                .isEqualTo(Kind.MALFORMED);
    }

    @Property(seed = "4")
    void itReadsWhatOnosWrites(
            @ForAll int source,
            @ForAll @IntRange(min = 1, max = 65_535) int port,
            @ForAll @IntRange(min = -1, max = 4094) int vlan,
            @ForAll @Size(max = 50) byte[] payload) {
        TCP tcp = new TCP().setSourcePort(port).setDestinationPort(80).setOptions(new byte[8]);
        IPv4 ip = new IPv4().setSourceAddress(source).setDestinationAddress(7).setOptions(new byte[4]);
        Ethernet ethernet = new Ethernet()
                .setSourceMACAddress(MacAddress.valueOf(1))
                .setDestinationMACAddress(MacAddress.valueOf(2));
        ethernet.setVlanID((short) vlan)
                .setEtherType(Ethernet.TYPE_IPV4)
                .setPayload(ip.setPayload(tcp.setPayload(new Data(payload))));

        Frame frame = Frame.parse(ethernet.serialize());

        assertThat(frame.connection())
                .isEqualTo(new FiveTuple(Protocol.TCP, IpAddress.valueOf(source), port, IpAddress.valueOf(7), 80));
        assertThat(frame.vlan().toShort()).isEqualTo((short) vlan);
        assertThat(frame.payloadLength()).isEqualTo(payload.length);
        ip.setDscp((byte) (port % 64)).resetChecksum();
        assertThat(frame.withDscp(port % 64).bytes).isEqualTo(ethernet.serialize());
    }

    @Example
    void aLaterFragmentHasNoPortsHoweverShortItIs() {
        Frame tail = parse(ipv4(17, "00b9", "0fa0 0035"));

        assertThat(tail.kind()).isEqualTo(Kind.LATER_FRAGMENT);
        assertThat(tail.connection()).isNull();
        assertThat(tail.datagram())
                .isEqualTo(parse(ipv4(17, "2000", UDP_HEADER)).datagram());
    }

    @Example
    void aFragmentThatCouldRewriteTcpFlagsIsMalformed() {
        assertThat(parse(ipv4(6, "0001", "0000000000020000")).kind()).isEqualTo(Kind.MALFORMED);
    }

    @Example
    void portsAreFoundBehindIpv6ExtensionHeaders() {
        Frame frame = parse(FIRST_FRAGMENT_6);

        assertThat(frame.connection()).hasToString("udp [fd00::1]:4000 > [fd00::2]:53");
        assertThat(frame.isFragment()).isTrue();
    }

    @Example
    void anIcmpErrorGivesTheConnectionThatItQuotesIfItGoesToItsSender() {
        assertThat(parse(TOO_BIG).connection()).hasToString("tcp 10.0.0.2:4000 > 10.0.0.9:80");
        assertThat(parse(TOO_BIG.replace("0a000002 0a000009", "0a000003 0a000009"))
                        .kind())
                .isEqualTo(Kind.MALFORMED);
    }

    @Example
    void onlyAnAcknowledgementIsALease() {
        assertThat(parse(DHCP_ACK).dhcp().orElseThrow().lease).contains(IpAddress.valueOf("10.0.8.5"));
        assertThat(parse(DHCP_ACK.replace("350105", "350102")).dhcp().orElseThrow().lease)
                .isEmpty();
        assertThat(parse(ipv4(17, "0000", "0044 0043 0008 0000")).dhcp()).isEmpty();
    }

    @Example
    void taggingAndUntaggingChangeNothingElse() {
        byte[] tagged = parse(SYN).readdressed(MacAddress.valueOf(9), VlanId.vlanId((short) 20));

        assertThat(Frame.parse(tagged).vlan().toShort()).isEqualTo((short) 20);
        assertThat(Frame.parse(tagged).readdressed(parse(SYN).destinationMac(), VlanId.NONE))
                .isEqualTo(bytes(SYN));
    }

    @Example
    void onosComputesTheSameChecksumsForWhatWeBuild() throws DeserializationException {
        byte[] solicitation =
                FrameBuilder.neighbourProbe(IpAddress.valueOf("fd00::2"), MacAddress.BROADCAST, VlanId.NONE);
        byte[] segment = FrameBuilder.tcpAnswer(parse(SYN), 5, Frame.SYN, new byte[] {1, 2, 3});

        for (byte[] built : List.of(solicitation, segment)) {
            Ethernet theirs = Ethernet.deserializer().deserialize(built, 0, built.length);
            theirs.getPayload().resetChecksum();
            theirs.getPayload().getPayload().resetChecksum();
            assertThat(theirs.serialize()).isEqualTo(built);
        }
        assertThat(Frame.parse(segment).acknowledgement()).isEqualTo(101);
    }

    @Provide
    Arbitrary<String> samples() {
        return Arbitraries.of(
                SYN, ARP, TOO_BIG, FIRST_FRAGMENT_6, DHCP_ACK, ipv6(58, "8700 0000 00000000" + "fd".repeat(16)));
    }

    /** Whatever its kind promises must be there. */
    private static void assertUsable(Frame frame) {
        if (frame.kind() == Kind.DATA) {
            assertThat(frame.payloadLength()).isBetween(0, frame.length());
            assertThat(frame.connection().source).isEqualTo(frame.source());
            assertThat(frame.dhcp()).isNotNull();
        }
        if (frame.kind() != Kind.MALFORMED) {
            assertThat(frame.readdressed(MacAddress.ZERO, frame.vlan())).hasSize(frame.length());
        }
    }

    private static String ipv4(int protocol, String fragmentField, String body) {
        return String.format(
                "%s 0800 4500 %04x 0007 %s 40%02x 0000 %s %s",
                ETHERNET, 20 + bytes(body).length, fragmentField, protocol, A_TO_B, body);
    }

    private static String ipv6(int nextHeader, String body) {
        return String.format(
                "%s 86dd 60000000 %04x %02xff %s %s", ETHERNET, bytes(body).length, nextHeader, A_TO_B_6, body);
    }

    private static Frame parse(String hex) {
        return Frame.parse(bytes(hex));
    }

    private static byte[] bytes(String hex) {
        return BaseEncoding.base16().lowerCase().decode(hex.replace(" ", ""));
    }
}
