package org.bulkhead.net.api;

import static org.bulkhead.net.api.ByteSlice.require;

import org.bulkhead.net.api.Frame.Kind;
import org.onlab.packet.VlanId;

/**
 * Makes a {@link Frame} of parsed headers. It decides the frame's kind, and makes the checks of a host that a switch
 * does not make: versions, declared lengths, and what the RFCs forbid.
 */
final class FrameValidator {
    private static final int MAX_EXTENSION_HEADERS = 8;

    private final Frame frame;
    private final FrameHeaders headers = new FrameHeaders();
    /** True inside an ICMP error, which holds only the start of the packet that it is about. */
    private final boolean quoted;

    private int packetEnd;
    private int hopLimit;

    private FrameValidator(byte[] bytes, boolean quoted) {
        this.frame = new Frame(bytes);
        this.quoted = quoted;
        // A source-routed packet has another final destination, so it must not pass for a connection.
        headers.stopsAtRoutingHeader = true;
    }

    static Frame validate(byte[] bytes) {
        FrameValidator validator = new FrameValidator(bytes, false);
        try {
            validator.frame.kind = validator.ethernet(new ByteSlice(bytes));
        } catch (ByteSlice.Malformed e) {
            validator.frame.kind = Kind.MALFORMED;
        }
        return validator.frame;
    }

    private Kind ethernet(ByteSlice bytes) {
        headers.read(0, frame.bytes);
        frame.sourceMac = bytes.mac(6);
        int at = HeaderConstants.ETHERNET_LENGTH;
        if (headers.has(FrameField.VLAN)) {
            frame.vlan = VlanId.vlanId((short) headers.vlan);
            at += HeaderConstants.VLAN_LENGTH;
        }
        if (headers.isLinkDiscovery()) {
            return Kind.LINK_DISCOVERY;
        }
        require((bytes.u8(6) & 1) == 0); // No station sends from a group address.
        if (!headers.has(FrameField.SOURCE)) {
            require(!headers.malformed());
            return Kind.OTHER;
        }
        return headers.etherType == HeaderConstants.ARP ? arp(bytes.from(at)) : ip(at, bytes.length());
    }

    private Kind arp(ByteSlice arp) {
        copyAddresses();
        int operation = arp.u16(6);
        require(operation == HeaderConstants.ARP_REQUEST || operation == HeaderConstants.ARP_REPLY);
        return operation == HeaderConstants.ARP_REQUEST ? Kind.NEIGHBOUR_REQUEST : Kind.NEIGHBOUR_REPLY;
    }

    /** For the packet whose headers were parsed at {@code start}, and which may reach as far as {@code limit}. */
    private Kind ip(int start, int limit) {
        ByteSlice ip = new ByteSlice(frame.bytes).slice(start, limit - start);
        boolean ipv4 = headers.etherType == HeaderConstants.IPV4;
        require(headers.transportAt != 0 && ip.u8(0) >> 4 == (ipv4 ? 4 : 6));
        require(headers.extensionHeaders <= MAX_EXTENSION_HEADERS);
        copyAddresses();
        frame.ipProtocol = headers.fragment ? headers.fragmentProtocol : headers.protocol;
        frame.fragment = headers.fragment;
        frame.fragmentId = ipv4 ? ip.u16(4) : headers.fragmentId;
        hopLimit = ipv4 ? 0 : ip.u8(7);
        int length = quoted ? ip.length() : ipv4 ? ip.u16(2) : HeaderConstants.IPV6_LENGTH + ip.u16(4);
        packetEnd = start + length;
        return transport(ip.slice(0, length).from(headers.transportAt - start), headers.fragmentOffset);
    }

    private void copyAddresses() {
        frame.source = headers.value(FrameField.SOURCE).address();
        frame.destination = headers.value(FrameField.DESTINATION).address();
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
        frame.payload = body;
        if (frame.ipProtocol == (frame.source.isIp4() ? HeaderConstants.ICMP : HeaderConstants.ICMP6)) {
            return frame.source.isIp4() ? icmp4(body) : icmp6(body);
        }
        frame.connection = Protocol.of(frame.ipProtocol)
                .filter(protocol -> protocol != Protocol.ICMP)
                .map(protocol -> new FiveTuple(protocol, frame.source, 0, frame.destination, 0))
                .orElse(null);
        return frame.connection == null ? Kind.OTHER_IP : Kind.DATA;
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
                return error();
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
                return error();
            case HeaderConstants.ROUTER_SOLICITATION:
                return onLink(Kind.ROUTER_SOLICITATION);
            case HeaderConstants.ROUTER_ADVERTISEMENT:
                return onLink(Kind.ROUTER_ADVERTISEMENT);
            case HeaderConstants.NEIGHBOUR_SOLICITATION:
                frame.destination = icmp.ip6(HeaderConstants.ICMP_LENGTH);
                return onLink(Kind.NEIGHBOUR_REQUEST);
            case HeaderConstants.NEIGHBOUR_ADVERTISEMENT:
                frame.source = icmp.ip6(HeaderConstants.ICMP_LENGTH);
                return onLink(Kind.NEIGHBOUR_REPLY);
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

    private Kind error() {
        require(!quoted && !frame.fragment);
        FrameValidator inner = new FrameValidator(frame.bytes, true);
        int start = headers.transportAt + HeaderConstants.ICMP_LENGTH;
        inner.headers.readQuoted(frame.bytes, start, headers.etherType);
        Kind kind = inner.ip(start, packetEnd);
        if (kind != Kind.DATA && kind != Kind.ECHO_REPLY) {
            return Kind.OTHER_IP;
        }
        require(inner.frame.source.equals(frame.destination));
        frame.connection = inner.frame.connection;
        frame.quotesEchoReply = kind == Kind.ECHO_REPLY;
        return Kind.ICMP_ERROR;
    }
}
