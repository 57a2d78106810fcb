package org.bulkhead.fwoffload.policy;

import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.learn.ElephantLearner;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.OffloadPolicy;
import org.bulkhead.fwoffload.table.TableSpace;

/**
 * Offloads each connection as early as the rate of bypasses allows. A connection qualifies by reaching the {@link
 * AdaptiveThreshold}, or by a prediction of that size from a model that has mostly been right. A prediction never
 * evicts.
 */
final class AdaptivePolicy implements OffloadPolicy {
    /** A wrong prediction wastes a whole bypass, and a right one gains only the connection's beginning. */
    private static final double MIN_PROBABILITY = 2.0 / 3;

    private final ElephantLearner learner;
    private final AdaptiveThreshold threshold;
    private final int elephantBytes;

    AdaptivePolicy(OffloadSettings settings, ElephantLearner learner) {
        this.learner = learner;
        threshold = new AdaptiveThreshold(settings.offloadPercent / 100.0);
        elephantBytes = settings.elephantBytes;
    }

    @Override
    public boolean shouldOffload(ConnectionRecord record, Signal signal, TableSpace space, long now) {
        threshold.drain(signal == Signal.ACCEPTED, now);
        long bytes = threshold.bytes();
        if (signal != Signal.ACCEPTED) {
            return record.bytesSinceIdle() > bytes;
        }
        return space.free() > 0
                && learner.observedProbability(record, Math.max(bytes, elephantBytes)) >= MIN_PROBABILITY;
    }

    @Override
    public void placed() {
        threshold.fill();
    }
}
