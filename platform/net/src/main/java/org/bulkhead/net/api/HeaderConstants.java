package org.bulkhead.net.api;

/** The numbers that identify headers on the wire. */
public final class HeaderConstants {
    public static final int ETHERNET_LENGTH = 14;
    public static final int VLAN_LENGTH = 4;
    public static final int IPV4_LENGTH = 20;
    public static final int IPV6_LENGTH = 40;
    public static final int TCP_LENGTH = 20;
    public static final int UDP_LENGTH = 8;
    public static final int ICMP_LENGTH = 8;

    /** Smaller values are lengths. */
    public static final int FIRST_ETHER_TYPE = 0x0600;

    public static final int IPV4 = 0x0800;
    public static final int ARP = 0x0806;
    public static final int VLAN = 0x8100;
    public static final int IPV6 = 0x86dd;
    public static final int EAPOL = 0x888e;
    public static final int LLDP = 0x88cc;
    public static final int BDDP = 0x8942;

    public static final int HOP_BY_HOP = 0;
    public static final int ICMP = 1;
    public static final int IGMP = 2;
    public static final int TCP = 6;
    public static final int UDP = 17;
    public static final int ROUTING = 43;
    public static final int FRAGMENT = 44;
    public static final int ICMP6 = 58;
    public static final int DESTINATION_OPTIONS = 60;

    public static final int ARP_REQUEST = 1;
    public static final int ARP_REPLY = 2;

    public static final int ROUTER_SOLICITATION = 133;
    public static final int ROUTER_ADVERTISEMENT = 134;
    public static final int NEIGHBOUR_SOLICITATION = 135;
    public static final int NEIGHBOUR_ADVERTISEMENT = 136;
    /** Neighbour discovery carries this hop limit to prove that it crossed no router. */
    public static final int ON_LINK = 255;

    private HeaderConstants() {}
}
