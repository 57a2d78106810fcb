package org.bulkhead.dosguard.detector;

import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.FloodSignal;
import org.bulkhead.dosguard.api.Incident;

/**
 * One test of whether a sender is flooding: a count, and the threshold from which the sender is metered. Both are
 * computed for every new flow, so they must not allocate.
 *
 * <p>To add a detector, implement this, give it a {@link FloodSignal}, and list it in {@link FloodDetectors}. A count
 * that it needs belongs in {@link SenderCounts}, and a setting in {@link DosguardSettings} and DosguardManager.cfgdef.
 */
public interface FloodDetector {
    /** Names the detector in incidents. */
    FloodSignal signal();

    double count(SenderCounts sender);

    double threshold(SenderCounts sender, DosguardSettings settings);

    /** By default, a meter from the threshold on, and a drop from {@link DosguardSettings#DROP_FACTOR} times that. */
    default boolean isOverThreshold(Incident.Action action, SenderCounts sender, DosguardSettings settings) {
        return count(sender)
                >= threshold(sender, settings) * (action == Incident.Action.DROP ? DosguardSettings.DROP_FACTOR : 1);
    }

    /** The count that an incident shows. */
    default double reportedCount(SenderCounts sender) {
        return count(sender);
    }
}
