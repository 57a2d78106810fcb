package org.bulkhead.switchsim;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.function.Consumer;

/** Answers a multipart request. Ports count nothing, and there are no meters, groups or queues. */
final class MultipartReplies {
    private static final int MULTIPART_REPLY = 19;
    private static final int DESCRIPTION = 0;
    private static final int FLOWS = 1;
    private static final int PORT_COUNTERS = 4;
    private static final int METER_FEATURES = 11;
    private static final int PORTS = 13;
    private static final int MORE = 1;
    private static final int LIVE = 4;
    private static final int GIGABIT_COPPER = 1 << 5 | 1 << 11;
    private static final int GIGABIT_IN_KILOBITS = 1_000_000;

    private final EmulatedSwitch device;
    private final int xid;
    private final short type;

    MultipartReplies(EmulatedSwitch device, ByteBuffer request) {
        this(device, request.getInt(4), request.getShort(8));
    }

    private MultipartReplies(EmulatedSwitch device, int xid, int type) {
        this.device = device;
        this.xid = xid;
        this.type = (short) type;
    }

    /** A poll that nobody has sent. */
    static MultipartReplies ofFlows(EmulatedSwitch device) {
        return new MultipartReplies(device, 0, FLOWS);
    }

    boolean isPoll() {
        return type == FLOWS;
    }

    void answer(long now) {
        switch (type) {
            case DESCRIPTION:
                reply(out -> out.put(text("Bulkhead", 256))
                        .put(text("switchsim", 256))
                        .put(new byte[256 + 32 + 256]));
                break;
            case FLOWS:
                wholeTable(now);
                break;
            case PORT_COUNTERS:
                reply(out -> device.ports().forEach(port -> out.putInt(port).put(new byte[108])));
                break;
            case METER_FEATURES:
                reply(out -> out.put(new byte[16]));
                break;
            case PORTS:
                reply(out -> device.ports().forEach(port -> describe(port, out)));
                break;
            default:
                reply(out -> {});
        }
    }

    private void wholeTable(long now) {
        Queue<TableEntry> left = new ArrayDeque<>(device.table.rules());
        do {
            reply(out -> {
                int start = out.position() - 16;
                while (!left.isEmpty()
                        && out.position() - start + left.peek().statisticsLength() <= SendBuffer.LONGEST_MESSAGE) {
                    left.remove().writeStatistics(out, now);
                }
                out.putShort(start + 10, (short) (left.isEmpty() ? 0 : MORE));
            });
        } while (!left.isEmpty());
    }

    private void describe(int port, ByteBuffer out) {
        out.putInt(port).putInt(0).putLong((0x0600_0000_0000L | device.id << 16 | port) << 16);
        out.put(text("port" + port, 16))
                .putInt(0)
                .putInt(LIVE)
                .putInt(GIGABIT_COPPER)
                .put(new byte[12]);
        out.putInt(GIGABIT_IN_KILOBITS).putInt(GIGABIT_IN_KILOBITS);
    }

    private void reply(Consumer<ByteBuffer> body) {
        device.outbox.send(
                MULTIPART_REPLY, xid, out -> body.accept(out.putShort(type).put(new byte[6])));
    }

    private static byte[] text(String text, int size) {
        return Arrays.copyOf(text.getBytes(StandardCharsets.US_ASCII), size);
    }
}
