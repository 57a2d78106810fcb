package org.bulkhead.net.api;

/** The numbers that identify headers on the wire. */
final class HeaderConstants {
    static final int ETHERNET_LENGTH = 14;
    static final int VLAN_LENGTH = 4;
    static final int IPV4_LENGTH = 20;
    static final int IPV6_LENGTH = 40;
    static final int TCP_LENGTH = 20;
    static final int UDP_LENGTH = 8;
    static final int ICMP_LENGTH = 8;

    static final int IPV4 = 0x0800;
    static final int ARP = 0x0806;
    static final int VLAN = 0x8100;
    static final int IPV6 = 0x86dd;
    static final int LLDP = 0x88cc;
    static final int BDDP = 0x8942;

    static final int HOP_BY_HOP = 0;
    static final int ICMP = 1;
    static final int TCP = 6;
    static final int UDP = 17;
    static final int FRAGMENT = 44;
    static final int ICMP6 = 58;
    static final int DESTINATION_OPTIONS = 60;

    static final int ARP_REQUEST = 1;
    static final int ARP_REPLY = 2;

    static final int ROUTER_SOLICITATION = 133;
    static final int ROUTER_ADVERTISEMENT = 134;
    static final int NEIGHBOUR_SOLICITATION = 135;
    static final int NEIGHBOUR_ADVERTISEMENT = 136;
    /** Neighbour discovery carries this hop limit to prove that it crossed no router. */
    static final int ON_LINK = 255;

    private HeaderConstants() {}
}
