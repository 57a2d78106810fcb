package org.bulkhead.fwoffload.policy;

/**
 * Events a second, as the inverse of the gaps' unbiased time-exponential moving average (UTEMA). That divides a fading
 * sum by a fading count, so the first gap weighs no more than any other.
 */
final class ArrivalRate {
    private static final double MEMORY_MILLIS = 10_000;

    private boolean begun;
    private long last;
    private double gapMillis;
    private double gaps;

    void add(long now) {
        if (begun) {
            double kept = Math.exp((last - now) / MEMORY_MILLIS);
            gapMillis = gapMillis * kept + now - last;
            gaps = gaps * kept + 1;
        }
        begun = true;
        last = now;
    }

    /** 0 until there has been a gap. */
    double perSecond() {
        return gaps * 1000 / Math.max(gapMillis, 1);
    }
}
