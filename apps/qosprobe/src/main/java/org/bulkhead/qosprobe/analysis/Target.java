package org.bulkhead.qosprobe.analysis;

import java.util.Locale;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** A limit on one figure of the control plane. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class Target {
    private final Metric metric;
    private final double least;
    private final double most;
    private final Finding otherwise;

    public static Target atMost(int limit, Metric metric, Finding otherwise) {
        return new Target(metric, Double.NEGATIVE_INFINITY, limit, otherwise);
    }

    public static Target atLeast(int limit, Metric metric, Finding otherwise) {
        return new Target(metric, limit, Double.POSITIVE_INFINITY, otherwise);
    }

    /** {@code claim} is the start of a sentence, with %s for the mean. */
    public Verdict judge(Trials trials, String claim) {
        Estimate estimate = trials.estimate(metric);
        String found = String.format(Locale.ROOT, claim, Numbers.text(estimate.mean));
        String target = Double.isFinite(most)
                ? "at most " + Numbers.text(most) + " " + metric.unit
                : "at least " + Numbers.text(least);
        switch (estimate.against(least, most)) {
            case WITHIN:
                return Finding.AS_PROMISED.because("%s, which meets the target of %s.", found, target);
            case OUTSIDE:
                return otherwise.because("%s, which misses the target of %s.", found, target);
            default:
                return Finding.SCATTERED.because("%s, but the trials lie on both sides of %s.", found, target);
        }
    }
}
