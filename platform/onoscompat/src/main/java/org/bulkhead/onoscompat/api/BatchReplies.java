package org.bulkhead.onoscompat.api;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.onosproject.net.DeviceId;

/**
 * A switch's own replies to a batch of flows. ONOS reports a batch as done some threads after its barrier reply, and
 * without the cause of a failure. It also handles errors on another thread, so an error can arrive after the barrier.
 */
@Workaround(versions = "2.5.0 to 2.7.0", test = "BatchRepliesTest")
public final class BatchReplies {
    private static final int LATE_ERROR_MILLIS = 500;

    private final Map<DeviceId, Double> barriers = new ConcurrentHashMap<>();
    private volatile CountDownLatch tableFull = new CountDownLatch(1);

    public void barrierReplied(DeviceId device, double time) {
        barriers.put(device, time);
    }

    public void tableFullReported() {
        tableFull.countDown();
    }

    /** Call it before a batch is sent. */
    public void expectBarrier(DeviceId device) {
        barriers.remove(device);
    }

    /** When the switch confirmed the batch that ONOS reported as done at this time. */
    public double confirmationTime(DeviceId device, double reported) {
        return Math.min(reported, barriers.getOrDefault(device, reported));
    }

    /** Whether TABLE_FULL has come since the last {@link #reset}. After a failed batch, this waits for a late error. */
    public boolean isTableFull(boolean batchFailed) {
        return Uninterruptibles.awaitUninterruptibly(
                tableFull, batchFailed ? LATE_ERROR_MILLIS : 0, TimeUnit.MILLISECONDS);
    }

    public void reset() {
        tableFull = new CountDownLatch(1);
    }
}
