package org.bulkhead.switchsim;

import java.nio.ByteBuffer;
import java.util.Arrays;
import lombok.RequiredArgsConstructor;

/** A frame's headers, or the values or the mask of a match, packed to be compared and hashed quickly. */
@RequiredArgsConstructor
final class PackedHeaders {
    private final long[] words;

    /** Of a frame without a VLAN tag or IP options. */
    static PackedHeaders of(int inPort, byte[] frame) {
        ByteBuffer bytes = ByteBuffer.wrap(frame);
        long[] words = new long[OxmField.WORDS];
        OxmField.IN_PORT.put(words, inPort);
        OxmField.ETH_DST.put(words, bytes.getLong(0) >>> 16);
        OxmField.ETH_SRC.put(words, bytes.getLong(6) >>> 16);
        OxmField.ETH_TYPE.put(words, bytes.getShort(12));
        if (HostFrames.isTcp(frame)) {
            OxmField.IP_PROTOCOL.put(words, HostFrames.TCP);
            OxmField.IP_SRC.put(words, bytes.getInt(26));
            OxmField.IP_DST.put(words, bytes.getInt(30));
            OxmField.TCP_SRC.put(words, bytes.getShort(34));
            OxmField.TCP_DST.put(words, bytes.getShort(36));
        }
        return new PackedHeaders(words);
    }

    int get(OxmField field) {
        return (int) field.get(words);
    }

    PackedHeaders and(PackedHeaders mask) {
        long[] masked = new long[OxmField.WORDS];
        for (int i = 0; i < masked.length; i++) {
            masked[i] = words[i] & mask.words[i];
        }
        return new PackedHeaders(masked);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PackedHeaders && Arrays.equals(words, ((PackedHeaders) other).words);
    }

    /** Addresses and ports count up together, and Arrays.hashCode would let them cancel out. */
    @Override
    public int hashCode() {
        long hash = 0;
        for (long word : words) {
            hash = Long.rotateLeft((hash ^ word) * 0x9E37_79B9_7F4A_7C15L, 29);
        }
        return Long.hashCode(hash);
    }
}
