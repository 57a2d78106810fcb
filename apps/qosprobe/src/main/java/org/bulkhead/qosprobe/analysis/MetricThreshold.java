package org.bulkhead.qosprobe.analysis;

import java.util.Locale;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeVerdict;

/** A limit on one figure of the control plane. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class MetricThreshold {
    private final ProbeMetric metric;
    private final double least;
    private final double most;
    private final ProbeFinding otherwise;

    public static MetricThreshold atMost(int limit, ProbeMetric metric, ProbeFinding otherwise) {
        return new MetricThreshold(metric, Double.NEGATIVE_INFINITY, limit, otherwise);
    }

    public static MetricThreshold atLeast(int limit, ProbeMetric metric, ProbeFinding otherwise) {
        return new MetricThreshold(metric, limit, Double.POSITIVE_INFINITY, otherwise);
    }

    /** {@code claim} is the start of a sentence, with %s for the mean. */
    public ProbeVerdict evaluate(TrialStatistics trials, String claim) {
        MeanEstimate estimate = trials.estimate(metric);
        String found = String.format(Locale.ROOT, claim, ChartAxis.number(estimate.mean));
        String target = Double.isFinite(most)
                ? "at most " + ChartAxis.number(most) + " " + metric.unit
                : "at least " + ChartAxis.number(least);
        switch (estimate.comparedTo(least, most)) {
            case WITHIN:
                return ProbeFinding.AS_PROMISED.because("%s, which meets the target of %s.", found, target);
            case OUTSIDE:
                return otherwise.because("%s, which misses the target of %s.", found, target);
            default:
                return ProbeFinding.SCATTERED.because("%s, but the trials lie on both sides of %s.", found, target);
        }
    }
}
