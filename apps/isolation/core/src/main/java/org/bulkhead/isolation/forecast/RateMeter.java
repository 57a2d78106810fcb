package org.bulkhead.isolation.forecast;

/** Turns the readings of a byte counter into kbit/s. */
public final class RateMeter {
    /** Over a longer gap, a counter may have been reset and have passed its old value again. */
    private static final long MAX_GAP_MILLIS = 90_000;
    /** What OpenFlow reports for a counter that the switch lacks. */
    private static final long UNSUPPORTED = -1;

    private long bytes = UNSUPPORTED;
    private long time;

    /** NaN at first, and after a counter has fallen, since a reset cannot be told from a wrap at 32 bits. */
    public double next(long counter, long now) {
        boolean known = counter != UNSUPPORTED
                && bytes != UNSUPPORTED
                && counter - bytes >= 0
                && now > time
                && now - time <= MAX_GAP_MILLIS;
        double kbps = known ? (counter - bytes) * (double) Byte.SIZE / (now - time) : Double.NaN;
        bytes = counter;
        time = now;
        return kbps;
    }
}
