package org.bulkhead.dosguard.count;

/**
 * The fields of one frame as a switch would match them. One instance is filled again for each frame, because counting
 * must not allocate, which rules out the shared {@code Frame}.
 */
public final class Headers {
    public static final int IPV4 = 0x0800;
    public static final int ARP = 0x0806;
    public static final int IPV6 = 0x86dd;
    public static final int LLDP = 0x88cc;
    public static final int BDDP = 0x8942;
    public static final int ICMP = 1;
    public static final int TCP = 6;
    public static final int UDP = 17;
    public static final int ICMP6 = 58;
    public static final int NEIGHBOUR_SOLICITATION = 135;

    static final int MACS = bit(Field.SOURCE_MAC) | bit(Field.DESTINATION_MAC);
    static final int TAGGED = bit(Field.VLAN);
    static final int TYPED = bit(Field.ETHER_TYPE);
    static final int ADDRESSES = bit(Field.SOURCE) | bit(Field.DESTINATION);
    static final int TRANSPORT = bit(Field.PROTOCOL);
    static final int MESSAGE = bit(Field.ICMP_TYPE);
    static final int PORTS = bit(Field.SOURCE_PORT) | bit(Field.DESTINATION_PORT);

    private static final int ON_A_PORT = bit(Field.PORT);
    private static final int ROUTER_SOLICITATION = 133;
    private static final int NEIGHBOUR_ADVERTISEMENT = 136;

    /** A bit for each field that is there. The others are 0. */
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

    private boolean malformed;

    /** Takes any bytes at all. Of a frame that is cut short, it keeps the layers that are whole. */
    public Headers read(int inputPort, byte[] frame) {
        present = ON_A_PORT;
        port = inputPort;
        sourceMac = destinationMac = sourceHigh = source = destinationHigh = destination = solicited = 0;
        vlan = etherType = protocol = icmpType = sourcePort = destinationPort = 0;
        malformed = !HeaderParser.ethernet(frame, this);
        return this;
    }

    public boolean has(Field field) {
        return has(bit(field));
    }

    /** 0 for a field that is not there. */
    public long low(Field field) {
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

    public long high(Field field) {
        return field == Field.SOURCE ? sourceHigh : field == Field.DESTINATION ? destinationHigh : 0;
    }

    public Value value(Field field) {
        return new Value(high(field), low(field), isWide(field));
    }

    public long sourceMac() {
        return sourceMac;
    }

    public boolean isWide(Field field) {
        return field.isAddress() && etherType == IPV6;
    }

    public boolean isMalformed() {
        return malformed;
    }

    public boolean isLinkDiscovery() {
        return etherType == LLDP || etherType == BDDP;
    }

    /** ARP or neighbour discovery. */
    public boolean isNeighbour() {
        return etherType == ARP
                || protocol == ICMP6 && icmpType >= ROUTER_SOLICITATION && icmpType <= NEIGHBOUR_ADVERTISEMENT;
    }

    /** Whether ONOS asks for it above every forwarding rule, so that each such frame reaches the controller. */
    public boolean isIntercepted() {
        return isNeighbour() || isLinkDiscovery();
    }

    boolean has(int bits) {
        return (present & bits) != 0;
    }

    private static int bit(Field field) {
        return 1 << field.ordinal();
    }
}
