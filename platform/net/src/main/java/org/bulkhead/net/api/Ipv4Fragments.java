package org.bulkhead.net.api;

import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.onlab.packet.IpAddress;

/** Edits the fragments of TCP, UDP and ICMP over IPv4, without reassembling them. A whole packet counts as a first fragment. */
public final class Ipv4Fragments {
    private static final int ADDRESSES_AT = 12;

    private Ipv4Fragments() {}

    /** A whole packet with a first fragment's headers, none of its payload, and this identification. */
    public static byte[] withoutPayload(Frame first, int identification) {
        int ipAt = first.headerLength();
        int transportAt = transportAt(first);
        int length = first.ipProtocol == HeaderConstants.TCP
                ? (first.bytes[transportAt + 12] >> 4 & 0xf) * 4
                : HeaderConstants.UDP_LENGTH;
        ByteBuffer transport = ByteBuffer.wrap(Arrays.copyOfRange(first.bytes, transportAt, transportAt + length));
        transport.putShort(checksumAt(first), (short) 0);
        if (first.isUdp()) {
            transport.putShort(4, (short) length); // It needs no checksum.
        } else {
            transport.putShort(
                    checksumAt(first),
                    first.ipProtocol == HeaderConstants.ICMP
                            ? Checksums.of(transport.array())
                            : Checksums.of(first.source, first.destination, first.ipProtocol, transport.array()));
        }
        ByteBuffer ip = ByteBuffer.wrap(Arrays.copyOfRange(first.bytes, ipAt, transportAt));
        ip.putShort(2, (short) (ip.capacity() + length)).putInt(4, identification << 16);
        ip.putShort(10, (short) 0).putShort(10, Checksums.of(ip.array()));
        return Bytes.concat(Arrays.copyOf(first.bytes, ipAt), ip.array(), transport.array());
    }

    public static byte[] withAddresses(Frame fragment, IpAddress source, IpAddress destination) {
        int ipAt = fragment.headerLength();
        byte[] before = Bytes.concat(fragment.source.toOctets(), fragment.destination.toOctets());
        byte[] after = Bytes.concat(source.toOctets(), destination.toOctets());
        ByteBuffer copy = ByteBuffer.wrap(fragment.bytes.clone());
        copy.position(ipAt + ADDRESSES_AT).put(after);
        Checksums.update(copy, ipAt + 10, before, after);
        int at = transportAt(fragment) + checksumAt(fragment);
        boolean coversAddresses = fragment.kind != Frame.Kind.LATER_FRAGMENT
                && (fragment.ipProtocol == HeaderConstants.TCP || fragment.isUdp() && copy.getShort(at) != 0);
        if (coversAddresses) {
            Checksums.update(copy, at, before, after);
            if (fragment.isUdp() && copy.getShort(at) == 0) {
                copy.putShort(at, (short) -1); // 0 would mean that there is none.
            }
        }
        return copy.array();
    }

    private static int transportAt(Frame frame) {
        return frame.headerLength() + (frame.bytes[frame.headerLength()] & 0xf) * 4;
    }

    private static int checksumAt(Frame frame) {
        return frame.ipProtocol == HeaderConstants.TCP ? 16 : frame.isUdp() ? 6 : 2;
    }
}
