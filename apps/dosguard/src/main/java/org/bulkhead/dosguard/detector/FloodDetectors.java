package org.bulkhead.dosguard.detector;

import org.bulkhead.dosguard.api.DosguardSettings;

/** The detectors that run for each new flow. If several find a flood, the first names the incident. {@link FairShareDetector} is not one of them: it compares all senders, once a window. */
public final class FloodDetectors {
    private static final FloodDetector[] ALL = {new BurstDetector(), new SustainedRateDetector(), new SlopeDetector()};

    private FloodDetectors() {}

    /** The first detector that calls for a meter, or null. */
    public static FloodDetector firstOverMeterThreshold(SenderCounts sender, DosguardSettings settings) {
        for (FloodDetector detector : ALL) {
            if (detector.count(sender) >= detector.threshold(sender, settings)) {
                return detector;
            }
        }
        return null;
    }

    /** The first detector that calls for a drop, or null. */
    public static FloodDetector firstOverDropThreshold(SenderCounts sender, DosguardSettings settings) {
        for (FloodDetector detector : ALL) {
            if (detector.escalates()
                    && detector.count(sender) >= detector.threshold(sender, settings) * DosguardSettings.DROP_FACTOR) {
                return detector;
            }
        }
        return null;
    }
}
