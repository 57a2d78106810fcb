package org.bulkhead.dosguard.detector;

import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.Incident;

/**
 * The detectors that run for each new flow. If several find a flood, the first names the incident. {@link
 * FairShareDetector} is not one of them: it compares all senders, so the engine runs it once a window.
 */
public final class FloodDetectors {
    private static final FloodDetector BURST = new BurstDetector();
    private static final FloodDetector SUSTAINED = new SustainedRateDetector();
    private static final FloodDetector SLOPE = new SlopeDetector();

    private FloodDetectors() {}

    /** The first detector whose threshold for this action the sender has reached, or null. */
    public static FloodDetector firstOverThreshold(
            Incident.Action action, SenderCounts sender, DosguardSettings settings) {
        // Not a loop over a list: the JIT cannot inline those calls, which makes each flow a fifth slower.
        if (BURST.isOverThreshold(action, sender, settings)) {
            return BURST;
        }
        if (SUSTAINED.isOverThreshold(action, sender, settings)) {
            return SUSTAINED;
        }
        return SLOPE.isOverThreshold(action, sender, settings) ? SLOPE : null;
    }
}
