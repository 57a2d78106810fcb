package org.bulkhead.net.api;

import lombok.Getter;

/**
 * The fields of one frame as a switch would match them. One instance can be filled again for each frame, so that a
 * caller on the packet path allocates nothing. {@link Frame} is the validated, immutable view.
 */
@Getter
public final class FrameHeaders {
    /** The size of {@link #pack}'s result. */
    public static final int PACKED_WORDS = 7;

    static final int MACS = bit(FrameField.SOURCE_MAC) | bit(FrameField.DESTINATION_MAC);
    static final int TAGGED = bit(FrameField.VLAN);
    static final int TYPED = bit(FrameField.ETHER_TYPE);
    static final int ADDRESSES = bit(FrameField.SOURCE) | bit(FrameField.DESTINATION);
    static final int TRANSPORT = bit(FrameField.PROTOCOL);
    static final int ICMP_MESSAGE = bit(FrameField.ICMP_TYPE);
    static final int PORTS = bit(FrameField.SOURCE_PORT) | bit(FrameField.DESTINATION_PORT);
    private static final int INPUT_PORT = bit(FrameField.PORT);

    /** A bit for each field that is there, at its ordinal. The other fields are 0. */
    int present;

    int port;
    long sourceMac;
    long destinationMac;
    int vlan;
    int etherType;
    long sourceHigh;
    long source;
    long destinationHigh;
    long destination;
    int protocol;
    int icmpType;
    int sourcePort;
    int destinationPort;
    /** The low half of the address that a neighbour solicitation asks about. */
    long solicited;

    // What no switch matches on, for FrameValidator.
    boolean stopsAtRoutingHeader;
    /** Where the IP headers end, or 0 if they are incomplete or contradict each other. */
    int transportAt;

    int extensionHeaders;
    boolean fragment;
    int fragmentId;
    int fragmentOffset;
    int fragmentProtocol;

    /** Whether a header that a switch matches on was cut short. */
    private boolean malformed;

    /** Takes any bytes at all. Of a frame that is cut short, it keeps the layers that are whole. */
    public FrameHeaders read(int inputPort, byte[] frame) {
        present = INPUT_PORT;
        port = inputPort;
        sourceMac = destinationMac = sourceHigh = source = destinationHigh = destination = solicited = 0;
        vlan = etherType = protocol = icmpType = sourcePort = destinationPort = 0;
        transportAt = extensionHeaders = fragmentOffset = 0;
        fragment = false;
        malformed = !FrameParser.ethernet(frame, this);
        return this;
    }

    /** Reads the IP packet that an ICMP error quotes, into a new instance. */
    void readQuoted(byte[] frame, int at, int type) {
        etherType = type;
        malformed =
                !(type == HeaderConstants.IPV4 ? FrameParser.ipv4(frame, at, this) : FrameParser.ipv6(frame, at, this));
    }

    void setFragment(int id, int offset, int nextProtocol) {
        fragment = true;
        fragmentId = id;
        fragmentOffset = offset;
        fragmentProtocol = nextProtocol;
    }

    /** Writes every {@link FrameField} but the input port. */
    public void pack(long[] words, int at) {
        words[at] = sourceMac << 16 | sourcePort;
        words[at + 1] = destinationMac << 16 | destinationPort;
        words[at + 2] = (long) (present << 16 | vlan) << 32 | (long) etherType << 16 | protocol << 8 | icmpType;
        words[at + 3] = sourceHigh;
        words[at + 4] = source;
        words[at + 5] = destinationHigh;
        words[at + 6] = destination;
    }

    public static FrameHeaders unpack(long[] words, int at) {
        FrameHeaders frame = new FrameHeaders();
        frame.sourceMac = words[at] >>> 16;
        frame.sourcePort = (char) words[at];
        frame.destinationMac = words[at + 1] >>> 16;
        frame.destinationPort = (char) words[at + 1];
        long small = words[at + 2];
        frame.present = (int) (small >>> 48);
        frame.vlan = (char) (small >>> 32);
        frame.etherType = (char) (small >>> 16);
        frame.protocol = (int) (small >>> 8) & 0xff;
        frame.icmpType = (int) small & 0xff;
        frame.sourceHigh = words[at + 3];
        frame.source = words[at + 4];
        frame.destinationHigh = words[at + 5];
        frame.destination = words[at + 6];
        return frame;
    }

    public boolean has(FrameField field) {
        return (present & bit(field)) != 0;
    }

    /** 0 for a field that is not there. */
    public long low(FrameField field) {
        switch (field) {
            case PORT:
                return port;
            case SOURCE_MAC:
                return sourceMac;
            case DESTINATION_MAC:
                return destinationMac;
            case VLAN:
                return vlan;
            case ETHER_TYPE:
                return etherType;
            case SOURCE:
                return source;
            case DESTINATION:
                return destination;
            case PROTOCOL:
                return protocol;
            case ICMP_TYPE:
                return icmpType;
            case SOURCE_PORT:
                return sourcePort;
            default:
                return destinationPort;
        }
    }

    public long high(FrameField field) {
        return field == FrameField.SOURCE ? sourceHigh : field == FrameField.DESTINATION ? destinationHigh : 0;
    }

    public FieldValue value(FrameField field) {
        return new FieldValue(high(field), low(field), isWide(field));
    }

    public boolean isWide(FrameField field) {
        return field.isAddress() && etherType == HeaderConstants.IPV6;
    }

    public boolean isLinkDiscovery() {
        return etherType == HeaderConstants.LLDP || etherType == HeaderConstants.BDDP;
    }

    /** ARP or neighbour discovery. */
    public boolean isNeighbour() {
        return etherType == HeaderConstants.ARP
                || protocol == HeaderConstants.ICMP6
                        && icmpType >= HeaderConstants.ROUTER_SOLICITATION
                        && icmpType <= HeaderConstants.NEIGHBOUR_ADVERTISEMENT;
    }

    /** Whether ONOS asks for it above every forwarding rule, so that each such frame reaches the controller. */
    public boolean isIntercepted() {
        return isNeighbour() || isLinkDiscovery();
    }

    private static int bit(FrameField field) {
        return 1 << field.ordinal();
    }
}
