package org.bulkhead.dosguard.detector;

import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.FloodSignal;

/** Finds a rate that stays below the burst threshold but goes on for too long. */
final class SustainedRateDetector implements FloodDetector {
    @Override
    public FloodSignal signal() {
        return FloodSignal.SUSTAINED;
    }

    @Override
    public double count(SenderCounts sender) {
        return sender.sustained();
    }

    @Override
    public double threshold(SenderCounts sender, DosguardSettings settings) {
        return settings.sustainedThreshold * sender.baselineFactor();
    }
}
