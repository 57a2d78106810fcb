package org.bulkhead.net.api;

import com.google.common.primitives.Chars;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lombok.Getter;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;

/** The headers of an Ethernet frame. Its {@link Kind} says which of them are there. */
public final class Frame {
    public static final int FIN = 0x01;
    public static final int SYN = 0x02;
    public static final int RST = 0x04;
    public static final int PSH = 0x08;
    public static final int ACK = 0x10;

    private static final IpPrefix LINK_LOCAL_4 = IpPrefix.valueOf("169.254.0.0/16");
    private static final IpPrefix LINK_LOCAL_6 = IpPrefix.valueOf("fe80::/10");

    public enum Kind {
        /** An ARP request or a neighbour solicitation. */
        NEIGHBOUR_REQUEST,
        /** An ARP reply or a neighbour advertisement. */
        NEIGHBOUR_REPLY,
        ROUTER_SOLICITATION,
        ROUTER_ADVERTISEMENT,
        /** What may open a connection: an echo request, or a packet of any other {@link Protocol}. */
        DATA,
        ECHO_REPLY,
        /** An ICMP error about a packet of {@link #connection()}. */
        ICMP_ERROR,
        /** A fragment other than the first, which has no ports. */
        LATER_FRAGMENT,
        /** IP that is none of the above, such as IGMP and the other ICMP types. */
        OTHER_IP,
        /** LLDP or BDDP. */
        LINK_DISCOVERY,
        OTHER,
        /** Cut short or contradicting itself. Nothing else about it may be relied on. */
        MALFORMED
    }

    final byte[] bytes;

    @Getter
    Kind kind = Kind.OTHER;

    @Getter
    MacAddress sourceMac;

    @Getter
    VlanId vlan = VlanId.NONE;
    /** The address that the sender uses or, in a neighbour reply, says that it has. */
    @Getter
    IpAddress source;
    /** The address that the frame is for or, in a neighbour request, asks about. */
    @Getter
    IpAddress destination;

    @Getter
    int ipProtocol;
    /** The 5-tuple in this packet's direction or, for an ICMP error, in that of the packet it quotes. */
    @Getter
    FiveTuple connection;

    boolean fragment;
    /** Every IPv4 packet has one. */
    @Getter
    int fragmentId;

    @Getter
    boolean quotesEchoReply;

    int tcpFlags;

    @Getter
    int sequence;

    @Getter
    int acknowledgement;

    ByteSlice payload;

    Frame(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Reads any bytes at all without throwing. The frame keeps the array. */
    public static Frame parse(byte[] bytes) {
        return FrameValidator.validate(bytes);
    }

    /** Such addresses repeat from link to link, so they identify nobody. */
    public static boolean isLinkLocal(IpAddress address) {
        return (address.isIp4() ? LINK_LOCAL_4 : LINK_LOCAL_6).contains(address);
    }

    public int length() {
        return bytes.length;
    }

    public MacAddress destinationMac() {
        return new ByteSlice(bytes).mac(0);
    }

    /** The two bytes after the addresses and the first tag. */
    public int etherType() {
        return new ByteSlice(bytes).u16(headerLength() - 2);
    }

    public byte[] afterEtherType() {
        return Arrays.copyOfRange(bytes, headerLength(), bytes.length);
    }

    public boolean isFragment() {
        return fragment;
    }

    /** A key that all fragments of one datagram share. */
    public Object datagram() {
        return List.of(source, destination, ipProtocol, fragmentId);
    }

    public boolean isUdp() {
        return ipProtocol == HeaderConstants.UDP;
    }

    public boolean hasTcpFlag(int flag) {
        return (tcpFlags & flag) != 0;
    }

    /** Whether this is the first segment of a TCP handshake. */
    public boolean isTcpOpening() {
        return (tcpFlags & (SYN | ACK)) == SYN;
    }

    /** The bytes after the TCP or UDP header. */
    public int payloadLength() {
        return payload.length();
    }

    /** What follows the TCP or UDP header. Of a first fragment, that is only the beginning. */
    public byte[] payload() {
        return payload.toArray();
    }

    public Optional<Dhcp6Message> dhcp6() {
        return kind == Kind.DATA && isUdp() && source.isIp6() ? Dhcp6Message.parse(payload) : Optional.empty();
    }

    /** The IGMP or MLD report in it, if there is a well-formed one. */
    public Optional<MembershipReport> membershipReport() {
        return kind == Kind.OTHER_IP && payload != null ? MembershipReport.parse(this) : Optional.empty();
    }

    /** The DHCP message in a UDP datagram, if there is a well-formed one. */
    public Optional<DhcpMessage> dhcp() {
        return kind == Kind.DATA && isUdp() && source.isIp4() ? DhcpMessage.parse(payload) : Optional.empty();
    }

    /** A copy with another destination and tag. A packet-out can carry no action but output, so it is done here. */
    public byte[] readdressed(MacAddress destinationMac, VlanId newVlan) {
        int typeAt = headerLength() - 2;
        return FrameBuilder.ethernet(sourceMac, destinationMac, newVlan, bytes.length - typeAt)
                .put(bytes, typeAt, bytes.length - typeAt)
                .array();
    }

    /** This IP packet with another DSCP mark. */
    public Frame withDscp(int dscp) {
        int at = headerLength();
        ByteBuffer copy = ByteBuffer.wrap(bytes.clone());
        int shift = source.isIp4() ? 2 : 6;
        int old = copy.getChar(at);
        int marked = old & ~(0x3f << shift) | dscp << shift;
        copy.putChar(at, (char) marked);
        if (source.isIp4()) {
            Checksums.update(copy, at + 10, Chars.toByteArray((char) old), Chars.toByteArray((char) marked));
        }
        return marked == old ? this : parse(copy.array());
    }

    int headerLength() {
        return HeaderConstants.ETHERNET_LENGTH + (vlan.equals(VlanId.NONE) ? 0 : HeaderConstants.VLAN_LENGTH);
    }
}
