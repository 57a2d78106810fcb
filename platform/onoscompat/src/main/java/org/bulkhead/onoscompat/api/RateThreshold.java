package org.bulkhead.onoscompat.api;

/** Tells whether things come faster than a rate. A burst of less than half a second's worth does not count. */
final class RateThreshold {
    private static final double BURST_MILLIS = 500;

    private final double millisEach;
    private double backlogMillis;
    private long last;

    RateThreshold(int perSecond) {
        millisEach = 1000.0 / perSecond;
    }

    void add(int count, long now) {
        // Capped, so that it is over soon after the load is.
        backlogMillis = Math.min(backlog(now) + count * millisEach, 2 * BURST_MILLIS);
        last = now;
    }

    boolean isHigh(long now) {
        return backlog(now) > BURST_MILLIS;
    }

    private double backlog(long now) {
        return Math.max(0, backlogMillis - Math.abs(now - last));
    }
}
