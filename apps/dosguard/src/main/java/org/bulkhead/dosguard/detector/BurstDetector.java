package org.bulkhead.dosguard.detector;

import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.FloodSignal;

/** Finds too many new flows in this window and the one before. */
final class BurstDetector implements FloodDetector {
    @Override
    public FloodSignal signal() {
        return FloodSignal.BURST;
    }

    @Override
    public double count(SenderCounts sender) {
        return sender.burst();
    }

    @Override
    public double threshold(SenderCounts sender, DosguardSettings settings) {
        return settings.threshold * sender.baselineFactor();
    }
}
