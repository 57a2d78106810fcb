package org.bulkhead.dosguard.detector;

import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.FloodSignal;
import org.bulkhead.dosguard.api.Incident;

/** Finds a steep rise from one window to the next. That is an early warning, so it only meters. */
final class SlopeDetector implements FloodDetector {
    @Override
    public FloodSignal signal() {
        return FloodSignal.SLOPE;
    }

    @Override
    public double count(SenderCounts sender) {
        return sender.slope();
    }

    @Override
    public double threshold(SenderCounts sender, DosguardSettings settings) {
        return settings.slope;
    }

    @Override
    public boolean isOverThreshold(Incident.Action action, SenderCounts sender, DosguardSettings settings) {
        return action == Incident.Action.METER && count(sender) >= threshold(sender, settings);
    }

    @Override
    public double reportedCount(SenderCounts sender) {
        return sender.burst();
    }
}
