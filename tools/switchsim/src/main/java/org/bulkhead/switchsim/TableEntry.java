package org.bulkhead.switchsim;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** An entry of a table. Of its instructions only outputs are carried out. Times are in nanoseconds. */
final class TableEntry {
    private static final int SEND_FLOW_REMOVED = 1;
    private static final int WRITE_ACTIONS = 3;
    private static final int APPLY_ACTIONS = 4;
    private static final int OUTPUT = 0;
    private static final int STATISTICS_HEADER = 48;
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    final long cookie;
    final int priority;
    final OxmMatch match;
    final int[] outputs;
    private final short idleSeconds;
    private final short hardSeconds;
    private final short flags;
    private final byte[] instructions;
    private final long added;
    private long used;
    private long packets;
    private long bytes;

    /** From a whole flow-mod. */
    TableEntry(ByteBuffer mod, long now) {
        cookie = mod.getLong(8);
        idleSeconds = mod.getShort(26);
        hardSeconds = mod.getShort(28);
        priority = Short.toUnsignedInt(mod.getShort(30));
        flags = mod.getShort(44);
        match = new OxmMatch(mod.position(48));
        int[] ports = {};
        for (int at = mod.position(); at < mod.limit(); at += mod.getShort(at + 2)) {
            if (mod.getShort(at) == APPLY_ACTIONS || mod.getShort(at) == WRITE_ACTIONS) {
                ports = outputs(mod, at + 8, at + mod.getShort(at + 2));
            }
        }
        outputs = ports;
        instructions = new byte[mod.remaining()];
        mod.get(instructions);
        added = now;
        used = now;
    }

    /** The ports to which a list of actions sends a frame. */
    static int[] outputs(ByteBuffer message, int from, int to) {
        int[] ports = {};
        for (int at = from; at < to; at += message.getShort(at + 2)) {
            if (message.getShort(at) == OUTPUT) {
                ports = Arrays.copyOf(ports, ports.length + 1);
                ports[ports.length - 1] = message.getInt(at + 4);
            }
        }
        return ports;
    }

    void count(int length, long now) {
        packets++;
        bytes += length;
        used = now;
    }

    void takeCountersOf(TableEntry replaced) {
        packets = replaced.packets;
        bytes = replaced.bytes;
    }

    boolean isIdle(long now) {
        return idleSeconds != 0 && now - used >= Short.toUnsignedInt(idleSeconds) * SECOND;
    }

    boolean isTooOld(long now) {
        return hardSeconds != 0 && now - added >= Short.toUnsignedInt(hardSeconds) * SECOND;
    }

    boolean reportsItsRemoval() {
        return (flags & SEND_FLOW_REMOVED) != 0;
    }

    int statisticsLength() {
        return STATISTICS_HEADER + match.bytes.length + instructions.length;
    }

    void writeStatistics(ByteBuffer out, long now) {
        writeAge(out.putShort((short) statisticsLength()).putShort((short) 0), now);
        out.putShort((short) priority)
                .putShort(idleSeconds)
                .putShort(hardSeconds)
                .putShort(flags)
                .putInt(0);
        out.putLong(cookie).putLong(packets).putLong(bytes).put(match.bytes).put(instructions);
    }

    void writeRemoval(ByteBuffer out, int reason, long now) {
        writeAge(
                out.putLong(cookie)
                        .putShort((short) priority)
                        .put((byte) reason)
                        .put((byte) 0),
                now);
        out.putShort(idleSeconds)
                .putShort(hardSeconds)
                .putLong(packets)
                .putLong(bytes)
                .put(match.bytes);
    }

    private void writeAge(ByteBuffer out, long now) {
        out.putInt((int) ((now - added) / SECOND)).putInt((int) ((now - added) % SECOND));
    }
}
