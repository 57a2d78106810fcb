package org.bulkhead.net.api;

import java.util.Arrays;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** A window on a frame's bytes. Every read is checked against the window, not just against the array. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
final class ByteSlice {
    private final byte[] data;
    private final int start;
    private final int length;

    ByteSlice(byte[] data) {
        this(data, 0, data.length);
    }

    int length() {
        return length;
    }

    ByteSlice from(int offset) {
        return slice(offset, length - offset);
    }

    ByteSlice slice(int offset, int size) {
        return new ByteSlice(data, index(offset, size), size);
    }

    int u8(int offset) {
        return data[index(offset, 1)] & 0xff;
    }

    int u16(int offset) {
        return u8(offset) << 8 | u8(offset + 1);
    }

    int i32(int offset) {
        return u16(offset) << 16 | u16(offset + 2);
    }

    MacAddress mac(int offset) {
        return MacAddress.valueOf((long) u16(offset) << 32 | Integer.toUnsignedLong(i32(offset + 2)));
    }

    IpAddress ip4(int offset) {
        return IpAddress.valueOf(i32(offset));
    }

    IpAddress ip6(int offset) {
        return IpAddress.valueOf(IpAddress.Version.INET6, data, index(offset, IpAddress.INET6_BYTE_LENGTH));
    }

    byte[] toArray() {
        return Arrays.copyOfRange(data, start, start + length);
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new Malformed();
        }
    }

    private int index(int offset, int size) {
        require(offset >= 0 && size >= 0 && size <= length - offset);
        return start + offset;
    }

    /** Has no stack trace, because any host can cause as many of these as it likes. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Malformed() {
            super(null, null, false, false);
        }
    }
}
