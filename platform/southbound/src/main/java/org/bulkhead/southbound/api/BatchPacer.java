package org.bulkhead.southbound.api;

/**
 * Says when rules may next be sent. A batch passes through eight of ONOS's threads, which costs more than its few
 * rules do. So beyond a steady rate of batches, changes wait a moment and travel together.
 */
public final class BatchPacer {

    /** Token bucket: 1,000 batches a second, burst 500. */
    static final long BURST_MILLIS = 500;

    static final long LONGEST_WAIT_MILLIS = 15;

    private long nextSend;

    /** 0 if rules may go now. */
    public long millisToWait(long now) {
        long wait = nextSend - now;
        return wait > LONGEST_WAIT_MILLIS ? 0 : Math.max(0, wait); // Longer only if the clock was put back.
    }

    public void sent(long batches, long now) {
        nextSend = Math.min(Math.max(nextSend, now - BURST_MILLIS) + batches, now + LONGEST_WAIT_MILLIS);
    }
}
