package org.bulkhead.dosguard.count;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Fills in {@link Headers}. Each layer's method says whether that layer and those inside it were whole. */
final class HeaderParser {
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final long MAC_MASK = (1L << 48) - 1;
    private static final int TAG = 0x8100;
    private static final int FIRST_ETHER_TYPE = 0x0600;
    private static final int FRAGMENT = 44;
    /** Ethernet and IPv4, with the lengths of their addresses. */
    private static final long ARP_KIND = 0x0001_0800_0604L;

    private HeaderParser() {}

    static boolean ethernet(byte[] frame, Headers to) {
        if (frame.length < 14) {
            return false;
        }
        to.present |= Headers.MACS;
        to.destinationMac = u64(frame, 0) >>> 16;
        to.sourceMac = u64(frame, 4) & MAC_MASK;
        int at = 14;
        if (u16(frame, 12) == TAG) {
            at = 18;
            if (frame.length < at) {
                return false;
            }
            to.present |= Headers.TAGGED;
            to.vlan = u16(frame, 14) & 0xfff;
        }
        int type = u16(frame, at - 2);
        if (type >= FIRST_ETHER_TYPE) {
            to.present |= Headers.TYPED;
            to.etherType = type;
        }
        if (type == Headers.IPV4) {
            return ipv4(frame, at, to);
        }
        return type == Headers.IPV6 ? ipv6(frame, at, to) : type != Headers.ARP || arp(frame, at, to);
    }

    private static boolean arp(byte[] frame, int at, Headers to) {
        if (frame.length < at + 28 || u64(frame, at) >>> 16 != ARP_KIND) {
            return false;
        }
        to.present |= Headers.ADDRESSES;
        to.source = u64(frame, at + 14) >>> 32;
        to.destination = u64(frame, at + 20) & 0xffff_ffffL;
        return true;
    }

    private static boolean ipv4(byte[] frame, int at, Headers to) {
        int length = frame.length > at ? (frame[at] & 0xf) * 4 : 0;
        if (length < 20 || frame.length < at + length) {
            return false;
        }
        long addresses = u64(frame, at + 12);
        to.present |= Headers.ADDRESSES | Headers.TRANSPORT;
        to.source = addresses >>> 32;
        to.destination = addresses & 0xffff_ffffL;
        to.protocol = frame[at + 9] & 0xff;
        if ((u16(frame, at + 6) & 0x3fff) != 0) {
            // Switches give fragments the ports 0.
            to.present |= hasPorts(to) ? Headers.PORTS : 0;
            return true;
        }
        return transport(frame, at + length, Headers.ICMP, to);
    }

    private static boolean ipv6(byte[] frame, int start, Headers to) {
        if (frame.length < start + 40) {
            return false;
        }
        to.present |= Headers.ADDRESSES;
        to.sourceHigh = u64(frame, start + 8);
        to.source = u64(frame, start + 16);
        to.destinationHigh = u64(frame, start + 24);
        to.destination = u64(frame, start + 32);
        int next = frame[start + 6] & 0xff;
        int at = start + 40;
        while (next == 0 || next == 43 || next == 60) { // hop-by-hop, routing and destination options
            if (frame.length < at + 8) {
                return false;
            }
            next = frame[at] & 0xff;
            at += ((frame[at + 1] & 0xff) + 1) * 8;
        }
        if (next == FRAGMENT) {
            // Switches disagree about the protocol of an IPv6 fragment, so no rule may depend on it.
            return frame.length >= at + 8;
        }
        to.present |= Headers.TRANSPORT;
        to.protocol = next;
        return transport(frame, at, Headers.ICMP6, to);
    }

    private static boolean transport(byte[] frame, int at, int icmp, Headers to) {
        if (hasPorts(to)) {
            if (frame.length < at + (to.protocol == Headers.TCP ? 20 : 8)) {
                return false;
            }
            to.present |= Headers.PORTS;
            to.sourcePort = u16(frame, at);
            to.destinationPort = u16(frame, at + 2);
        } else if (to.protocol == icmp) {
            if (frame.length < at + 4) {
                return false;
            }
            to.present |= Headers.MESSAGE;
            to.icmpType = frame[at] & 0xff;
            if (to.icmpType == Headers.NEIGHBOUR_SOLICITATION && frame.length >= at + 24) {
                to.solicited = u64(frame, at + 16);
            }
        }
        return true;
    }

    private static boolean hasPorts(Headers headers) {
        return headers.protocol == Headers.TCP || headers.protocol == Headers.UDP;
    }

    private static int u16(byte[] frame, int at) {
        return (char) SHORTS.get(frame, at);
    }

    private static long u64(byte[] frame, int at) {
        return (long) LONGS.get(frame, at);
    }
}
