package org.bulkhead.net.api;

import java.nio.ByteBuffer;
import org.onlab.packet.IpAddress;

/** The Internet checksum of RFC 1071. */
final class Checksums {
    private Checksums() {}

    static short of(byte[] bytes) {
        return fold(sum(bytes));
    }

    /** With the pseudo-header of TCP, UDP and ICMPv6. */
    static short of(IpAddress from, IpAddress to, int protocol, byte[] body) {
        return fold(sum(from.toOctets()) + sum(to.toOctets()) + protocol + body.length + sum(body));
    }

    /** Follows a change to some of the 16-bit words that it covers, as in RFC 1624. So a wrong one stays wrong. */
    static void update(ByteBuffer packet, int at, byte[] before, byte[] after) {
        packet.putShort(at, fold((char) ~packet.getChar(at) + (char) of(before) + sum(after)));
    }

    private static long sum(byte[] bytes) {
        long sum = 0;
        for (int i = 0; i < bytes.length; i++) {
            sum += (bytes[i] & 0xff) << (i % 2 == 0 ? 8 : 0);
        }
        return sum;
    }

    private static short fold(long sum) {
        return sum >> 16 == 0 ? (short) ~sum : fold((sum & 0xffff) + (sum >> 16));
    }
}
