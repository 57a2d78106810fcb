package org.bulkhead.fwoffload.policy;

/**
 * A leaky bucket of bypasses, whose level sets a size threshold. The level can only be steady where bypasses are placed
 * as fast as the bucket drains, so the threshold settles there, whatever the traffic's sizes.
 */
final class AdaptiveThreshold {
    /** Aims this far below the share, so that the share holds although the bucket starts empty. */
    private static final double HEADROOM = 0.9;
    /** No controller or switch notices this many a second, however few the connections. */
    private static final double QUIET_RATE = 1;
    /** A burst of this many leaves the threshold at its lowest: a few web pages' worth. */
    private static final double BURST = 100;

    private static final double BYPASSES_TO_DOUBLE = 25;
    /** Two full packets. Less is not worth an entry on the quietest network. */
    private static final long MIN_BYTES = 3_000;

    /** A connection of this size is worth a bypass even if all are as large. */
    private static final long MAX_BYTES = 128_000;

    private static final double FULL =
            BURST + BYPASSES_TO_DOUBLE * Math.log((double) MAX_BYTES / MIN_BYTES) / Math.log(2);

    private final double perConnection;
    private double level;
    private long updated;
    private double drainedByTime;

    AdaptiveThreshold(double shareOfConnections) {
        perConnection = shareOfConnections * HEADROOM;
    }

    /** Each new connection drains its share, or what the time since the one before drained if that is more. */
    void drain(boolean newConnection, long now) {
        double drained = Math.max(0, now - updated) * QUIET_RATE / 1000;
        updated = now;
        drainedByTime += drained;
        if (newConnection) {
            drained += Math.max(0, perConnection - drainedByTime);
            drainedByTime = 0;
        }
        level = Math.max(0, level - drained);
    }

    void fill() {
        level = Math.min(level + 1, FULL);
    }

    long bytes() {
        return (long) (MIN_BYTES * Math.pow(2, Math.max(0, level - BURST) / BYPASSES_TO_DOUBLE));
    }
}
