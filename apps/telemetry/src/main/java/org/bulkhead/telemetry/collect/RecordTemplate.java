package org.bulkhead.telemetry.collect;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** The layout of an exporter's data records. */
final class RecordTemplate {
    private static final int MAX_FIELDS = 512;
    private static final int VARIABLE = 0xffff;
    private static final int ENTERPRISE_BIT = 0x8000;
    private static final int LONG_LENGTH = 255;

    /** Its records describe the exporter, and no flows. */
    final boolean options;

    final int leastBytes;
    private final InformationElement[] elements;
    private final int[] lengths;

    /** Reads the fields. NetFlow v9 numbers its scope fields apart, so the first {@code ignored} are not looked up. */
    RecordTemplate(ByteBuffer in, int count, int ignored, boolean ipfix, boolean options) {
        require(count <= MAX_FIELDS);
        this.options = options;
        elements = new InformationElement[count];
        lengths = new int[count];
        for (int i = 0; i < count; i++) {
            int id = in.getChar();
            lengths[i] = in.getChar();
            int enterprise = ipfix && (id & ENTERPRISE_BIT) != 0 ? in.getInt() : 0;
            elements[i] = i < ignored ? null : InformationElement.of(ipfix ? id & ~ENTERPRISE_BIT : id, enterprise);
        }
        leastBytes = IntStream.of(lengths)
                .map(length -> length == VARIABLE ? 1 : length)
                .sum();
        // Otherwise a set would hold endless records, or cost far more than its bytes.
        require(leastBytes > 0 && 2 * leastBytes >= count);
    }

    DataRecord read(ByteBuffer in) {
        DataRecord record = new DataRecord();
        for (int i = 0; i < lengths.length; i++) {
            int length = lengths[i] == VARIABLE ? variableLength(in) : lengths[i];
            require(length <= in.remaining());
            int end = in.position() + length;
            if (elements[i] != null) {
                record.read(elements[i], in, length);
            }
            in.position(end);
        }
        return record;
    }

    int size() {
        return lengths.length;
    }

    private static int variableLength(ByteBuffer in) {
        int length = in.get() & 0xff;
        return length == LONG_LENGTH ? in.getChar() : length;
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new BufferUnderflowException();
        }
    }
}
