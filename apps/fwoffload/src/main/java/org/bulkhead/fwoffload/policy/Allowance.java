package org.bulkhead.fwoffload.policy;

/**
 * A leaky bucket of bypasses, whose level sets a size threshold. The level can only be steady where bypasses are spent
 * as fast as they are earned, so the threshold finds that place by itself, whatever the traffic's sizes.
 */
final class Allowance {
    /** Aims this far below the share, so that the share holds although the bucket starts empty. */
    private static final double HEADROOM = 0.9;
    /** No controller or switch notices this many a second, however few the connections. */
    private static final double QUIET_RATE = 1;
    /** A burst of this many leaves the price at its lowest: a few web pages' worth. */
    private static final double BURST = 100;

    private static final double BYPASSES_TO_DOUBLE = 25;
    /** Two full packets. Less is not worth an entry on the quietest network. */
    private static final long LOWEST_PRICE = 3_000;

    /** A connection of this size is worth a bypass even if all are as large. */
    private static final long HIGHEST_PRICE = 128_000;

    private static final double FULL =
            BURST + BYPASSES_TO_DOUBLE * Math.log((double) HIGHEST_PRICE / LOWEST_PRICE) / Math.log(2);

    private final double perConnection;
    private double level;
    private long updated;
    private double earnedByTime;

    Allowance(double shareOfConnections) {
        perConnection = shareOfConnections * HEADROOM;
    }

    /** Each connection earns its share, or what the time since the one before earned if that is more. */
    void earn(boolean newConnection, long now) {
        double earned = Math.max(0, now - updated) * QUIET_RATE / 1000;
        updated = now;
        earnedByTime += earned;
        if (newConnection) {
            earned += Math.max(0, perConnection - earnedByTime);
            earnedByTime = 0;
        }
        level = Math.max(0, level - earned);
    }

    void spend() {
        level = Math.min(level + 1, FULL);
    }

    /** In bytes. */
    long price() {
        return (long) (LOWEST_PRICE * Math.pow(2, Math.max(0, level - BURST) / BYPASSES_TO_DOUBLE));
    }
}
