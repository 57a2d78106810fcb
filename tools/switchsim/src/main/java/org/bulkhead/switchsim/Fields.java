package org.bulkhead.switchsim;

import java.nio.ByteBuffer;
import java.util.Arrays;
import lombok.RequiredArgsConstructor;

/** A frame's headers, or the values or the mask of a match, packed to be compared and hashed quickly. */
@RequiredArgsConstructor
final class Fields {
    private final long[] words;

    /** Of a frame without a VLAN tag or IP options. */
    static Fields of(int inPort, byte[] frame) {
        ByteBuffer bytes = ByteBuffer.wrap(frame);
        long[] words = new long[Field.WORDS];
        Field.IN_PORT.put(words, inPort);
        Field.ETH_DST.put(words, bytes.getLong(0) >>> 16);
        Field.ETH_SRC.put(words, bytes.getLong(6) >>> 16);
        Field.ETH_TYPE.put(words, bytes.getShort(12));
        if (Frames.isTcp(frame)) {
            Field.IP_PROTOCOL.put(words, Frames.TCP);
            Field.IP_SRC.put(words, bytes.getInt(26));
            Field.IP_DST.put(words, bytes.getInt(30));
            Field.TCP_SRC.put(words, bytes.getShort(34));
            Field.TCP_DST.put(words, bytes.getShort(36));
        }
        return new Fields(words);
    }

    int get(Field field) {
        return (int) field.get(words);
    }

    Fields and(Fields mask) {
        long[] masked = new long[Field.WORDS];
        for (int i = 0; i < masked.length; i++) {
            masked[i] = words[i] & mask.words[i];
        }
        return new Fields(masked);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Fields && Arrays.equals(words, ((Fields) other).words);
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
