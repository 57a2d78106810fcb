package org.bulkhead.net.api;

import static org.bulkhead.net.api.ByteSlice.require;

import org.bulkhead.net.api.Frame.Kind;
import org.onlab.packet.VlanId;

/**
 * Reads headers from raw bytes. ONOS's own parser will not do: it reads ports out of later fragments, and gives up on
 * a whole frame whose payload it does not understand.
 */
final class FrameParser {
    private static final int MAX_EXTENSION_HEADERS = 8;

    private final Frame frame;
    /** True inside an ICMP error, which holds only the start of the packet that it is about. */
    private final boolean quoted;

    private int hopLimit;

    private FrameParser(byte[] bytes, boolean quoted) {
        this.frame = new Frame(bytes);
        this.quoted = quoted;
    }

    static Frame parse(byte[] bytes) {
        FrameParser parser = new FrameParser(bytes, false);
        try {
            parser.frame.kind = parser.ethernet(new ByteSlice(bytes));
        } catch (ByteSlice.Malformed e) {
            parser.frame.kind = Kind.MALFORMED;
        }
        return parser.frame;
    }

    private Kind ethernet(ByteSlice header) {
        frame.sourceMac = header.mac(6);
        int type = header.u16(12);
        ByteSlice body = header.from(HeaderConstants.ETHERNET_LENGTH);
        if (type == HeaderConstants.VLAN) {
            frame.vlan = VlanId.vlanId((short) (body.u16(0) & 0xfff));
            type = body.u16(2);
            body = body.from(HeaderConstants.VLAN_LENGTH);
        }
        if (type == HeaderConstants.LLDP || type == HeaderConstants.BDDP) {
            return Kind.LINK_DISCOVERY;
        }
        require((header.u8(6) & 1) == 0); // No station sends from a group address.
        switch (type) {
            case HeaderConstants.ARP:
                return arp(body);
            case HeaderConstants.IPV4:
                return ipv4(body);
            case HeaderConstants.IPV6:
                return ipv6(body);
            default:
                return Kind.OTHER;
        }
    }

    private Kind arp(ByteSlice arp) {
        require(arp.u16(0) == 1 && arp.u16(2) == HeaderConstants.IPV4 && arp.u8(4) == 6 && arp.u8(5) == 4);
        frame.source = arp.ip4(14);
        frame.destination = arp.ip4(24);
        int operation = arp.u16(6);
        require(operation == HeaderConstants.ARP_REQUEST || operation == HeaderConstants.ARP_REPLY);
        return operation == HeaderConstants.ARP_REQUEST ? Kind.NEIGHBOUR_QUESTION : Kind.NEIGHBOUR_ANSWER;
    }

    private Kind ipv4(ByteSlice ip) {
        int headerLength = (ip.u8(0) & 0xf) * 4;
        require(ip.u8(0) >> 4 == 4 && headerLength >= HeaderConstants.IPV4_LENGTH);
        frame.source = ip.ip4(12);
        frame.destination = ip.ip4(16);
        frame.ipProtocol = ip.u8(9);
        frame.fragmentId = ip.u16(4);
        frame.fragment = (ip.u16(6) & 0x3fff) != 0;
        return transport(body(ip, headerLength, ip.u16(2) - headerLength), ip.u16(6) & 0x1fff);
    }

    private Kind ipv6(ByteSlice ip) {
        require(ip.u8(0) >> 4 == 6);
        frame.source = ip.ip6(8);
        frame.destination = ip.ip6(24);
        frame.ipProtocol = ip.u8(6);
        hopLimit = ip.u8(7);
        ByteSlice body = body(ip, HeaderConstants.IPV6_LENGTH, ip.u16(4));
        int offset = 0;
        for (int headers = 0; offset == 0 && isExtension(frame.ipProtocol); headers++) {
            require(headers < MAX_EXTENSION_HEADERS);
            int length = (body.u8(1) + 1) * 8;
            if (frame.ipProtocol == HeaderConstants.FRAGMENT) {
                require(!frame.fragment);
                frame.fragment = true;
                frame.fragmentId = body.i32(4);
                offset = body.u16(2) >> 3;
                length = 8;
            }
            frame.ipProtocol = body.u8(0);
            body = body.from(length);
        }
        return transport(body, offset);
    }

    private static boolean isExtension(int header) {
        return header == HeaderConstants.HOP_BY_HOP
                || header == HeaderConstants.DESTINATION_OPTIONS
                || header == HeaderConstants.FRAGMENT;
    }

    private ByteSlice body(ByteSlice ip, int headerLength, int length) {
        return quoted ? ip.from(headerLength) : ip.slice(headerLength, length);
    }

    private Kind transport(ByteSlice body, int fragmentOffset) {
        if (fragmentOffset != 0) {
            // At offset 1 a fragment could overwrite the TCP flags that the first one showed (RFC 1858).
            require(frame.ipProtocol != HeaderConstants.TCP || fragmentOffset > 1);
            return Kind.LATER_FRAGMENT;
        }
        if (frame.ipProtocol == HeaderConstants.TCP || frame.ipProtocol == HeaderConstants.UDP) {
            return ports(body);
        }
        if (frame.source.isIp4()) {
            return frame.ipProtocol == HeaderConstants.ICMP ? icmp4(body) : Kind.OTHER_IP;
        }
        return frame.ipProtocol == HeaderConstants.ICMP6 ? icmp6(body) : Kind.OTHER_IP;
    }

    private Kind ports(ByteSlice header) {
        Protocol protocol = frame.isUdp() ? Protocol.UDP : Protocol.TCP;
        // Switches give fragments the ports 0, so a rule for port 0 would match other traffic than its own.
        require(header.u16(0) != 0 && header.u16(2) != 0);
        frame.connection = new FiveTuple(protocol, frame.source, header.u16(0), frame.destination, header.u16(2));
        if (protocol == Protocol.UDP) {
            frame.payload = header.from(HeaderConstants.UDP_LENGTH);
        } else if (!quoted) {
            int headerLength = (header.u8(12) >> 4) * 4;
            require(headerLength >= HeaderConstants.TCP_LENGTH);
            frame.payload = header.from(headerLength);
            frame.sequence = header.i32(4);
            frame.acknowledgement = header.i32(8);
            frame.tcpFlags = header.u8(13);
        }
        return Kind.DATA;
    }

    private Kind icmp4(ByteSlice icmp) {
        switch (icmp.u8(0)) {
            case 8:
                return echo(icmp, Kind.DATA);
            case 0:
                return echo(icmp, Kind.ECHO_REPLY);
            case 3: // destination unreachable, which includes "fragmentation needed"
            case 11: // time exceeded
            case 12: // parameter problem
                return error(icmp);
            default:
                return Kind.OTHER_IP;
        }
    }

    private Kind icmp6(ByteSlice icmp) {
        switch (icmp.u8(0)) {
            case 128:
                return echo(icmp, Kind.DATA);
            case 129:
                return echo(icmp, Kind.ECHO_REPLY);
            case 1: // destination unreachable
            case 2: // packet too big
            case 3: // time exceeded
            case 4: // parameter problem
                return error(icmp);
            case HeaderConstants.ROUTER_SOLICITATION:
                return onLink(Kind.ROUTER_SOLICITATION);
            case HeaderConstants.ROUTER_ADVERTISEMENT:
                return onLink(Kind.ROUTER_ADVERTISEMENT);
            case HeaderConstants.NEIGHBOUR_SOLICITATION:
                frame.destination = icmp.ip6(HeaderConstants.ICMP_LENGTH);
                return onLink(Kind.NEIGHBOUR_QUESTION);
            case HeaderConstants.NEIGHBOUR_ADVERTISEMENT:
                frame.source = icmp.ip6(HeaderConstants.ICMP_LENGTH);
                return onLink(Kind.NEIGHBOUR_ANSWER);
            default:
                return Kind.OTHER_IP;
        }
    }

    private Kind onLink(Kind kind) {
        require(hopLimit == HeaderConstants.ON_LINK && !frame.fragment); // RFC 4861 and RFC 6980
        return kind;
    }

    private Kind echo(ByteSlice icmp, Kind kind) {
        frame.payload = icmp.from(HeaderConstants.ICMP_LENGTH);
        frame.connection = new FiveTuple(Protocol.ICMP, frame.source, 0, frame.destination, 0);
        return kind;
    }

    private Kind error(ByteSlice icmp) {
        require(!quoted && !frame.fragment);
        FrameParser inner = new FrameParser(frame.bytes, true);
        ByteSlice packet = icmp.from(HeaderConstants.ICMP_LENGTH);
        Kind kind = frame.source.isIp4() ? inner.ipv4(packet) : inner.ipv6(packet);
        if (kind != Kind.DATA && kind != Kind.ECHO_REPLY) {
            return Kind.OTHER_IP;
        }
        require(inner.frame.source.equals(frame.destination));
        frame.connection = inner.frame.connection;
        frame.quotesEchoReply = kind == Kind.ECHO_REPLY;
        return Kind.ICMP_ERROR;
    }
}
