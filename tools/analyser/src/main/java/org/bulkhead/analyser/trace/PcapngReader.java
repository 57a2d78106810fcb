package org.bulkhead.analyser.trace;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;

/** The block-based capture format. Each section has its byte order, and each interface its link type and clock. */
@RequiredArgsConstructor
final class PcapngReader {
    static final int SECTION = 0x0a0d0d0a;

    private static final int BYTE_ORDER = 0x1a2b3c4d;
    private static final int INTERFACE = 1;
    private static final int OLD_PACKET = 2;
    private static final int SIMPLE_PACKET = 3;
    private static final int PACKET = 6;
    private static final int RESOLUTION = 9;
    private static final int OFFSET = 14;

    private final InputStream stream;
    private final TraceReader trace;
    private final List<Interface> interfaces = new ArrayList<>();
    private ByteOrder order = ByteOrder.BIG_ENDIAN;

    void read() throws IOException {
        for (long number = 1; !PcapReader.isAtEnd(stream); number++) {
            try {
                block();
            } catch (IndexOutOfBoundsException e) {
                throw ApiException.invalid("block " + number, "damaged: a length or an interface in it is impossible");
            }
        }
    }

    private void block() throws IOException {
        ByteBuffer head = PcapReader.next(stream, 8, order);
        int type = head.getInt(0);
        int consumed = 8;
        if (type == SECTION) {
            boolean big = PcapReader.next(stream, 4, ByteOrder.BIG_ENDIAN).getInt() == BYTE_ORDER;
            order = big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
            consumed += 4;
            interfaces.clear();
        }
        int rest = Objects.checkIndex(head.order(order).getInt(4) - consumed, PcapReader.MAX_RECORD);
        ByteBuffer body = PcapReader.next(stream, rest, order);
        trace.recognised("pcapng");
        if (type == INTERFACE) {
            interfaces.add(new Interface(body));
        } else if (type == PACKET || type == OLD_PACKET) {
            Interface from = interfaces.get(type == PACKET ? body.getInt(0) : body.getShort(0));
            long ticks = PcapReader.unsigned(body, 4) << 32 | PcapReader.unsigned(body, 8);
            int captured = body.getInt(12);
            Objects.checkFromIndexSize(20, captured, rest);
            byte[] data = Arrays.copyOfRange(body.array(), 20, 20 + captured);
            trace.add(from.micros(ticks), LinkTypes.require(from.linkType), data, PcapReader.unsigned(body, 16));
        } else if (type == SIMPLE_PACKET) {
            throw ApiException.invalid("simple packet blocks", "they have no times, so they give no rates");
        }
    }

    private static final class Interface {
        final int linkType;
        private double ticksPerSecond = 1e6;
        private long offsetSeconds;

        Interface(ByteBuffer body) {
            linkType = body.getShort(0) & 0xffff;
            // The block ends with a copy of its length.
            for (int at = 8; at + 4 < body.limit(); at += 4 + ((body.getShort(at + 2) & 0xffff) + 3 & ~3)) {
                if (body.getShort(at) == RESOLUTION) {
                    byte resolution = body.get(at + 4);
                    ticksPerSecond = Math.pow(resolution < 0 ? 2 : 10, resolution & 0x7f);
                } else if (body.getShort(at) == OFFSET) {
                    offsetSeconds = body.getLong(at + 4);
                }
            }
        }

        long micros(long ticks) {
            long perSecond = (long) ticksPerSecond;
            return (offsetSeconds + ticks / perSecond) * 1_000_000 + (long) (ticks % perSecond * 1e6 / ticksPerSecond);
        }
    }
}
