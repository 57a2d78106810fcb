package org.bulkhead.analyser.trace;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bulkhead.runtime.api.ApiException;

/** The classic capture format, in either byte order, with microseconds or nanoseconds. */
final class PcapReader {
    static final int MAX_RECORD = 1 << 24;

    private static final int MICROS = 0xa1b2c3d4;
    private static final int NANOS = 0xa1b23c4d;

    private PcapReader() {}

    static boolean hasMagic(int first) {
        return isMagic(first) || isMagic(Integer.reverseBytes(first));
    }

    static void read(InputStream stream, TraceReader trace) throws IOException {
        ByteBuffer header = next(stream, 24, ByteOrder.BIG_ENDIAN);
        ByteOrder order = isMagic(header.getInt(0)) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        int perMicro = header.order(order).getInt(0) == NANOS ? 1000 : 1;
        int linkType = LinkTypes.require(header.getInt(20) & 0xffff);
        trace.recognised("pcap");
        for (long number = 1; !isAtEnd(stream); number++) {
            ByteBuffer record = next(stream, 16, order);
            long captured = unsigned(record, 8);
            if (captured > MAX_RECORD) {
                throw ApiException.invalid("packet " + number, "damaged: it claims " + captured + " bytes");
            }
            long time = unsigned(record, 0) * 1_000_000 + unsigned(record, 4) / perMicro;
            trace.add(time, linkType, next(stream, (int) captured, order).array(), unsigned(record, 12));
        }
    }

    static ByteBuffer next(InputStream stream, int length, ByteOrder order) throws IOException {
        byte[] bytes = stream.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return ByteBuffer.wrap(bytes).order(order);
    }

    static boolean isAtEnd(InputStream stream) throws IOException {
        stream.mark(1);
        boolean atEnd = stream.read() < 0;
        stream.reset();
        return atEnd;
    }

    static long unsigned(ByteBuffer buffer, int at) {
        return Integer.toUnsignedLong(buffer.getInt(at));
    }

    private static boolean isMagic(int word) {
        return word == MICROS || word == NANOS;
    }
}
