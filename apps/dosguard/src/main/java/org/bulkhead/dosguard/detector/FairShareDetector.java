package org.bulkhead.dosguard.detector;

import java.util.List;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.FloodSignal;
import org.bulkhead.dosguard.api.Incident;

/**
 * Finds senders that each stay below their thresholds and are too many together. It compares all senders, so the
 * engine runs it once a window, and only while a table or the controller runs short.
 */
public final class FairShareDetector implements FloodDetector {
    /** A sustained count up to this is always allowed. */
    private static final int MIN_SHARE = 30;

    private final double share;

    /** The budget is a sustained count for all senders together. */
    public FairShareDetector(List<? extends SenderCounts> senders, double budget) {
        share = Math.max(
                MIN_SHARE,
                maxMinShare(
                        senders.stream()
                                .mapToDouble(SenderCounts::sustained)
                                .sorted()
                                .toArray(),
                        budget));
    }

    /** No meter comes first: such a sender is already slower than a meter would make it. */
    @Override
    public boolean isOverThreshold(Incident.Action action, SenderCounts sender, DosguardSettings settings) {
        return action == Incident.Action.DROP && count(sender) > share;
    }

    @Override
    public FloodSignal signal() {
        return FloodSignal.SHARE;
    }

    @Override
    public double count(SenderCounts sender) {
        return sender.sustained();
    }

    @Override
    public double threshold(SenderCounts sender, DosguardSettings settings) {
        return share;
    }

    /** Small demands are met in full, and the large ones share the rest equally. Infinite if the budget meets all. */
    private static double maxMinShare(double[] ascending, double budget) {
        double left = budget;
        for (int i = 0; i < ascending.length; i++) {
            double equalShare = left / (ascending.length - i);
            if (ascending[i] > equalShare) {
                return equalShare;
            }
            left -= ascending[i];
        }
        return Double.POSITIVE_INFINITY;
    }
}
