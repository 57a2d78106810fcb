package org.bulkhead.net.api;

import static org.bulkhead.net.api.HeaderConstants.ARP;
import static org.bulkhead.net.api.HeaderConstants.DESTINATION_OPTIONS;
import static org.bulkhead.net.api.HeaderConstants.ETHERNET_LENGTH;
import static org.bulkhead.net.api.HeaderConstants.FRAGMENT;
import static org.bulkhead.net.api.HeaderConstants.HOP_BY_HOP;
import static org.bulkhead.net.api.HeaderConstants.ICMP;
import static org.bulkhead.net.api.HeaderConstants.ICMP6;
import static org.bulkhead.net.api.HeaderConstants.IPV4;
import static org.bulkhead.net.api.HeaderConstants.IPV4_LENGTH;
import static org.bulkhead.net.api.HeaderConstants.IPV6;
import static org.bulkhead.net.api.HeaderConstants.IPV6_LENGTH;
import static org.bulkhead.net.api.HeaderConstants.NEIGHBOUR_SOLICITATION;
import static org.bulkhead.net.api.HeaderConstants.ROUTING;
import static org.bulkhead.net.api.HeaderConstants.TCP;
import static org.bulkhead.net.api.HeaderConstants.TCP_LENGTH;
import static org.bulkhead.net.api.HeaderConstants.UDP;
import static org.bulkhead.net.api.HeaderConstants.UDP_LENGTH;
import static org.bulkhead.net.api.HeaderConstants.VLAN;
import static org.bulkhead.net.api.HeaderConstants.VLAN_LENGTH;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Fills in {@link FrameHeaders} from raw bytes, without allocating. ONOS's own parser will not do: it reads ports out
 * of later fragments, and gives up on a whole frame whose payload it does not understand.
 *
 * <p>It accepts what a switch accepts; {@link FrameValidator} adds the checks that a host makes. Each layer's method
 * returns whether the headers that a switch matches were complete.
 */
final class FrameParser {
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final long MAC_MASK = (1L << 48) - 1;

    /** Ethernet and IPv4, with the lengths of their addresses. */
    private static final long ARP_FORMAT = 0x0001_0800_0604L;

    private FrameParser() {}

    static boolean ethernet(byte[] frame, FrameHeaders to) {
        if (frame.length < ETHERNET_LENGTH) {
            return false;
        }
        to.present |= FrameHeaders.MACS;
        to.destinationMac = u64(frame, 0) >>> 16;
        to.sourceMac = u64(frame, 4) & MAC_MASK;
        int at = ETHERNET_LENGTH;
        if (u16(frame, 12) == VLAN) {
            at += VLAN_LENGTH;
            if (frame.length < at) {
                return false;
            }
            to.present |= FrameHeaders.TAGGED;
            to.vlan = u16(frame, 14) & 0xfff;
        }
        int type = u16(frame, at - 2);
        if (type >= HeaderConstants.FIRST_ETHER_TYPE) {
            to.present |= FrameHeaders.TYPED;
            to.etherType = type;
        }
        if (type == IPV4) {
            return ipv4(frame, at, to);
        }
        return type == IPV6 ? ipv6(frame, at, to) : type != ARP || arp(frame, at, to);
    }

    static boolean ipv4(byte[] frame, int at, FrameHeaders to) {
        int length = frame.length > at ? (frame[at] & 0xf) * 4 : 0;
        if (length < IPV4_LENGTH || frame.length < at + length) {
            return false;
        }
        long addresses = u64(frame, at + 12);
        to.present |= FrameHeaders.ADDRESSES | FrameHeaders.TRANSPORT;
        to.source = addresses >>> 32;
        to.destination = addresses & 0xffff_ffffL;
        to.protocol = u8(frame, at + 9);
        to.transportAt = at + length;
        if ((u16(frame, at + 6) & 0x3fff) != 0) {
            to.setFragment(u16(frame, at + 4), u16(frame, at + 6) & 0x1fff, to.protocol);
            // Switches give fragments the ports 0.
            to.present |= hasPorts(to) ? FrameHeaders.PORTS : 0;
            return true;
        }
        return transport(frame, at + length, ICMP, to);
    }

    static boolean ipv6(byte[] frame, int start, FrameHeaders to) {
        if (frame.length < start + IPV6_LENGTH) {
            return false;
        }
        to.present |= FrameHeaders.ADDRESSES;
        to.sourceHigh = u64(frame, start + 8);
        to.source = u64(frame, start + 16);
        to.destinationHigh = u64(frame, start + 24);
        to.destination = u64(frame, start + 32);
        int next = u8(frame, start + 6);
        int at = start + IPV6_LENGTH;
        while (to.fragmentOffset == 0 && isExtension(next, to)) {
            if (frame.length < at + 8 || next == FRAGMENT && to.fragment) {
                return to.fragment;
            }
            int length = next == FRAGMENT ? 8 : (u8(frame, at + 1) + 1) * 8;
            if (next == FRAGMENT) {
                to.setFragment((int) u64(frame, at), u16(frame, at + 2) >> 3, u8(frame, at));
            }
            to.extensionHeaders++;
            next = u8(frame, at);
            at += length;
        }
        to.transportAt = at;
        if (to.fragment) {
            // Switches disagree about the protocol of an IPv6 fragment, so no rule may depend on it.
            to.fragmentProtocol = next;
            return true;
        }
        to.present |= FrameHeaders.TRANSPORT;
        to.protocol = next;
        return transport(frame, at, ICMP6, to);
    }

    private static boolean isExtension(int header, FrameHeaders to) {
        return header == HOP_BY_HOP
                || header == DESTINATION_OPTIONS
                || header == FRAGMENT
                || header == ROUTING && !to.stopsAtRoutingHeader;
    }

    private static boolean arp(byte[] frame, int at, FrameHeaders to) {
        if (frame.length < at + 28 || u64(frame, at) >>> 16 != ARP_FORMAT) {
            return false;
        }
        to.present |= FrameHeaders.ADDRESSES;
        to.source = u64(frame, at + 14) >>> 32;
        to.destination = u64(frame, at + 20) & 0xffff_ffffL;
        return true;
    }

    private static boolean transport(byte[] frame, int at, int icmp, FrameHeaders to) {
        if (hasPorts(to)) {
            if (frame.length < at + (to.protocol == TCP ? TCP_LENGTH : UDP_LENGTH)) {
                return false;
            }
            to.present |= FrameHeaders.PORTS;
            to.sourcePort = u16(frame, at);
            to.destinationPort = u16(frame, at + 2);
        } else if (to.protocol == icmp) {
            if (frame.length < at + 4) {
                return false;
            }
            to.present |= FrameHeaders.ICMP_MESSAGE;
            to.icmpType = u8(frame, at);
            if (to.icmpType == NEIGHBOUR_SOLICITATION && frame.length >= at + 24) {
                to.solicited = u64(frame, at + 16);
            }
        }
        return true;
    }

    private static boolean hasPorts(FrameHeaders headers) {
        return headers.protocol == TCP || headers.protocol == UDP;
    }

    private static int u8(byte[] frame, int at) {
        return frame[at] & 0xff;
    }

    private static int u16(byte[] frame, int at) {
        return (char) SHORTS.get(frame, at);
    }

    private static long u64(byte[] frame, int at) {
        return (long) LONGS.get(frame, at);
    }
}
