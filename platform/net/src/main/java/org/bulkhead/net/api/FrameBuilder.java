package org.bulkhead.net.api;

import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;

/** Builds the few frames that the controller sends in its own or another's name. */
public final class FrameBuilder {
    /** A locally administered address that no device has. */
    public static final MacAddress CONTROLLER_MAC = MacAddress.valueOf("02:42:55:4c:4b:00");

    private static final IpAddress CONTROLLER_LINK_LOCAL = IpAddress.valueOf("fe80::42:55ff:fe4c:4b00");

    /**
     * No host may give itself this link-local address (RFC 3927, 2.1). A request from 0.0.0.0 would tell a host that is
     * checking its own address that another wants it (RFC 5227, 2.1.1).
     */
    private static final IpAddress CONTROLLER_LINK_LOCAL_4 = IpAddress.valueOf("169.254.0.66");

    private static final IpAddress ALL_ROUTERS = IpAddress.valueOf("ff02::2");
    private static final MacAddress ALL_ROUTERS_MAC = MacAddress.valueOf("33:33:00:00:00:02");
    private static final int HOP_LIMIT = 64;
    private static final int ROUTER_FLAG = 0x80;
    private static final int SOLICITED_AND_OVERRIDE = 0x60;

    private FrameBuilder() {}

    /** Answers an ARP request or a neighbour solicitation in the name of {@code owner}. */
    public static byte[] neighbourReply(Frame question, MacAddress owner, boolean router) {
        IpAddress target = question.destination;
        byte[] packet = target.isIp4()
                ? arp(HeaderConstants.ARP_REPLY, owner, target, question.sourceMac, question.source)
                : discovery(
                        HeaderConstants.NEIGHBOUR_ADVERTISEMENT,
                        SOLICITED_AND_OVERRIDE | (router ? ROUTER_FLAG : 0),
                        owner,
                        target,
                        question.source,
                        target);
        return frame(
                owner,
                question.sourceMac,
                question.vlan,
                target.isIp4() ? HeaderConstants.ARP : HeaderConstants.IPV6,
                packet);
    }

    /** Asks who has an address, without naming a device as the asker. {@code to} may be the broadcast address. */
    public static byte[] neighbourProbe(IpAddress target, MacAddress to, VlanId vlan) {
        if (target.isIp4()) {
            return arpRequest(CONTROLLER_MAC, CONTROLLER_LINK_LOCAL_4, target, to, vlan);
        }
        byte[] group = IpAddress.valueOf("ff02::1:ff00:0").toOctets();
        System.arraycopy(target.toOctets(), 13, group, 13, 3);
        MacAddress groupMac = MacAddress.valueOf(new byte[] {0x33, 0x33, group[12], group[13], group[14], group[15]});
        IpAddress solicitedNode = IpAddress.valueOf(IpAddress.Version.INET6, group);
        byte[] solicitation = discovery(
                HeaderConstants.NEIGHBOUR_SOLICITATION,
                0,
                CONTROLLER_MAC,
                CONTROLLER_LINK_LOCAL,
                solicitedNode,
                target);
        return frame(CONTROLLER_MAC, to.isBroadcast() ? groupMac : to, vlan, HeaderConstants.IPV6, solicitation);
    }

    public static byte[] arpRequest(MacAddress fromMac, IpAddress from, IpAddress target, MacAddress to, VlanId vlan) {
        return frame(
                fromMac,
                to,
                vlan,
                HeaderConstants.ARP,
                arp(HeaderConstants.ARP_REQUEST, fromMac, from, MacAddress.ZERO, target));
    }

    /** To one device, since a port may have several. */
    public static byte[] eapol(MacAddress to, VlanId vlan, byte[] packet) {
        return frame(CONTROLLER_MAC, to, vlan, HeaderConstants.EAPOL, packet);
    }

    /** Asks the routers on a link to advertise themselves. */
    public static byte[] routerSolicitation(VlanId vlan) {
        ByteBuffer icmp = ByteBuffer.allocate(16)
                .putInt(HeaderConstants.ROUTER_SOLICITATION << 24)
                .putInt(0)
                .put(new byte[] {1, 1})
                .put(CONTROLLER_MAC.toBytes());
        icmp.putShort(2, Checksums.of(CONTROLLER_LINK_LOCAL, ALL_ROUTERS, HeaderConstants.ICMP6, icmp.array()));
        byte[] packet =
                ip(CONTROLLER_LINK_LOCAL, ALL_ROUTERS, HeaderConstants.ICMP6, HeaderConstants.ON_LINK, icmp.array());
        return frame(CONTROLLER_MAC, ALL_ROUTERS_MAC, vlan, HeaderConstants.IPV6, packet);
    }

    /** Asks the hosts on a link for their IPv4 groups, within a second. A switch that asks has no address (RFC 4541). */
    public static byte[] igmpQuery(VlanId vlan) {
        ByteBuffer query = ByteBuffer.allocate(12).putInt(0x110a_0000);
        query.putShort(2, Checksums.of(query.array()));
        ByteBuffer packet = ByteBuffer.allocate(36)
                .putInt(0x46c0_0024)
                .putInt(0x4000)
                .putInt(1 << 24 | HeaderConstants.IGMP << 16)
                .putInt(0)
                .put(IpAddress.valueOf("224.0.0.1").toOctets())
                .putInt(0x9404_0000); // The router alert.
        packet.putShort(10, Checksums.of(packet.array())).put(query.array());
        return frame(
                CONTROLLER_MAC, MacAddress.valueOf("01:00:5e:00:00:01"), vlan, HeaderConstants.IPV4, packet.array());
    }

    /** The same for IPv6. */
    public static byte[] mldQuery(VlanId vlan) {
        IpAddress allNodes = IpAddress.valueOf("ff02::1");
        ByteBuffer query = ByteBuffer.allocate(28).putInt(130 << 24).putShort((short) 1_000);
        query.putShort(2, Checksums.of(CONTROLLER_LINK_LOCAL, allNodes, HeaderConstants.ICMP6, query.array()));
        byte[] alerted = Bytes.concat(new byte[] {HeaderConstants.ICMP6, 0, 5, 2, 0, 0, 1, 0}, query.array());
        return frame(
                CONTROLLER_MAC,
                MacAddress.valueOf("33:33:00:00:00:01"),
                vlan,
                HeaderConstants.IPV6,
                ip(CONTROLLER_LINK_LOCAL, allNodes, HeaderConstants.HOP_BY_HOP, 1, alerted));
    }

    /** A UDP datagram of a protocol for one link, with other content. */
    public static Frame withPayload(Frame datagram, byte[] payload) {
        FiveTuple ends = datagram.connection;
        ByteBuffer udp = ByteBuffer.allocate(HeaderConstants.UDP_LENGTH + payload.length)
                .putShort((short) ends.sourcePort)
                .putShort((short) ends.destinationPort);
        udp.putInt(udp.capacity() << 16).put(payload);
        short checksum = Checksums.of(ends.source, ends.destination, HeaderConstants.UDP, udp.array());
        udp.putShort(6, checksum == 0 ? -1 : checksum);
        byte[] packet = ip(ends.source, ends.destination, HeaderConstants.UDP, HeaderConstants.ON_LINK, udp.array());
        return Frame.parse(
                frame(datagram.sourceMac, datagram.destinationMac(), datagram.vlan, datagram.etherType(), packet));
    }

    /** Answers a TCP segment in the name of its destination, acknowledging all of it. */
    public static byte[] tcpAnswer(Frame segment, int sequence, int flags, byte[] payload) {
        FiveTuple back = segment.connection.reverse();
        int consumed = segment.payloadLength() + (segment.hasTcpFlag(Frame.SYN | Frame.FIN) ? 1 : 0);
        ByteBuffer tcp = ByteBuffer.allocate(HeaderConstants.TCP_LENGTH + payload.length)
                .putShort((short) back.sourcePort)
                .putShort((short) back.destinationPort)
                .putInt(sequence)
                .putInt(segment.sequence + consumed)
                .put((byte) (HeaderConstants.TCP_LENGTH / 4 << 4))
                .put((byte) (flags | Frame.ACK))
                .putShort((short) 0xffff)
                .putInt(0)
                .put(payload);
        tcp.putShort(16, Checksums.of(back.source, back.destination, HeaderConstants.TCP, tcp.array()));
        byte[] packet = ip(back.source, back.destination, HeaderConstants.TCP, HOP_LIMIT, tcp.array());
        int type = back.source.isIp4() ? HeaderConstants.IPV4 : HeaderConstants.IPV6;
        return frame(CONTROLLER_MAC, segment.sourceMac, segment.vlan, type, packet);
    }

    /** The addresses and tag of a frame, with room for {@code rest} more bytes from the EtherType on. */
    static ByteBuffer ethernet(MacAddress from, MacAddress to, VlanId vlan, int rest) {
        boolean tagged = !vlan.equals(VlanId.NONE);
        ByteBuffer frame = ByteBuffer.allocate(
                        HeaderConstants.ETHERNET_LENGTH - 2 + (tagged ? HeaderConstants.VLAN_LENGTH : 0) + rest)
                .put(to.toBytes())
                .put(from.toBytes());
        return tagged ? frame.putShort((short) HeaderConstants.VLAN).putShort(vlan.toShort()) : frame;
    }

    private static byte[] frame(MacAddress from, MacAddress to, VlanId vlan, int type, byte[] packet) {
        return ethernet(from, to, vlan, 2 + packet.length)
                .putShort((short) type)
                .put(packet)
                .array();
    }

    private static byte[] arp(int operation, MacAddress fromMac, IpAddress from, MacAddress toMac, IpAddress to) {
        return ByteBuffer.allocate(28)
                .putShort((short) 1)
                .putShort((short) HeaderConstants.IPV4)
                .put(new byte[] {6, 4})
                .putShort((short) operation)
                .put(fromMac.toBytes())
                .put(from.toOctets())
                .put(toMac.toBytes())
                .put(to.toOctets())
                .array();
    }

    private static byte[] discovery(
            int type, int flags, MacAddress mac, IpAddress from, IpAddress to, IpAddress target) {
        byte linkAddressOption = (byte) (type == HeaderConstants.NEIGHBOUR_SOLICITATION ? 1 : 2);
        ByteBuffer icmp = ByteBuffer.allocate(32)
                .putInt(type << 24)
                .putInt(flags << 24)
                .put(target.toOctets())
                .put(new byte[] {linkAddressOption, 1})
                .put(mac.toBytes());
        icmp.putShort(2, Checksums.of(from, to, HeaderConstants.ICMP6, icmp.array()));
        return ip(from, to, HeaderConstants.ICMP6, HeaderConstants.ON_LINK, icmp.array());
    }

    private static byte[] ip(IpAddress from, IpAddress to, int protocol, int hopLimit, byte[] body) {
        ByteBuffer packet = ByteBuffer.allocate(
                (from.isIp4() ? HeaderConstants.IPV4_LENGTH : HeaderConstants.IPV6_LENGTH) + body.length);
        if (from.isIp4()) {
            packet.putInt(0x4500_0000 | packet.capacity()).putInt(0x4000).putInt(hopLimit << 24 | protocol << 16);
            packet.put(from.toOctets()).put(to.toOctets()).putShort(10, Checksums.of(packet.array()));
        } else {
            packet.putInt(0x6000_0000).putInt(body.length << 16 | protocol << 8 | hopLimit);
            packet.put(from.toOctets()).put(to.toOctets());
        }
        return packet.put(body).array();
    }
}
