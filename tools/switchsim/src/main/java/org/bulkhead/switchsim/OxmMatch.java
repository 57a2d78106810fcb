package org.bulkhead.switchsim;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/** An OpenFlow match. */
final class OxmMatch {
    private static final int BASIC_CLASS = 0x8000;

    final PackedHeaders values;
    final PackedHeaders mask;
    /** Fields that no simulated frame has, such as IPv6's. They tell rules apart, and keep them from matching. */
    final Set<ByteBuffer> foreign;
    /** As it came, with its padding. */
    final byte[] bytes;

    /** Reads it, and leaves the buffer after it. */
    OxmMatch(ByteBuffer message) {
        int length = Short.toUnsignedInt(message.getShort(message.position() + 2));
        bytes = new byte[(length + 7) / 8 * 8];
        message.get(bytes);
        long[] valueWords = new long[OxmField.WORDS];
        long[] maskWords = new long[OxmField.WORDS];
        Set<ByteBuffer> others = new HashSet<>();
        for (int at = 4; at < length; at += 4 + (int) number(at + 3, 1)) {
            int size = (int) number(at + 3, 1);
            boolean masked = (bytes[at + 2] & 1) != 0;
            OxmField field = number(at, 2) == BASIC_CLASS ? OxmField.withOxm((int) number(at + 2, 1) >> 1) : null;
            if (field == null) {
                others.add(ByteBuffer.wrap(bytes, at, 4 + size));
            } else {
                int width = masked ? size / 2 : size;
                field.put(valueWords, number(at + 4, width));
                field.put(maskWords, masked ? number(at + 4 + width, width) : -1);
            }
        }
        mask = new PackedHeaders(maskWords);
        values = new PackedHeaders(valueWords).and(mask);
        foreign = others.isEmpty() ? Set.of() : others;
    }

    /** Whether it takes every frame that the other does. */
    boolean covers(OxmMatch other) {
        return other.mask.and(mask).equals(mask)
                && other.values.and(mask).equals(values)
                && other.foreign.containsAll(foreign);
    }

    private long number(int at, int size) {
        long number = 0;
        for (int i = at; i < at + size; i++) {
            number = number << 8 | bytes[i] & 0xff;
        }
        return number;
    }
}
