package org.bulkhead.qosprobe.analysis;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.qosprobe.plan.RunPlan;

/** A mean over trials with its 95% confidence interval, by Student's t. One trial gives no interval. */
public final class MeanEstimate {
    /** The 97.5% quantile by degrees of freedom. Finding one is slow, and a plot asks at each of its steps. */
    private static final List<Double> T = IntStream.range(0, RunPlan.MAX_TRIALS)
            .mapToObj(
                    free -> free == 0 ? Double.NaN : new TDistribution(null, free).inverseCumulativeProbability(0.975))
            .collect(Collectors.toList());

    public final double mean;
    public final double low;
    public final double high;
    /** In how many trials there was a value, and in how many the thing that is timed never happened. */
    public final int count;

    public final int missing;
    private final double[] values;

    /** Where the trials lie against a range. */
    public enum Position {
        WITHIN,
        OUTSIDE,
        UNSURE
    }

    public MeanEstimate(double... trials) {
        values = MeasuredValues.present(trials);
        count = values.length;
        missing = trials.length - count;
        mean = StatUtils.mean(values);
        double margin = count < 2 ? Double.NaN : T.get(count - 1) * Math.sqrt(StatUtils.variance(values) / count);
        low = mean - margin;
        high = mean + margin;
    }

    /** Within or outside if every trial is, or else the whole interval. With few trials the interval is very wide. */
    public Position comparedTo(double least, double most) {
        if (count == 0 || missing > 0) {
            return Position.UNSURE;
        }
        double min = StatUtils.min(values);
        double max = StatUtils.max(values);
        if (min >= least && max <= most || low >= least && high <= most) {
            return Position.WITHIN;
        }
        return max < least || min > most || high < least || low > most ? Position.OUTSIDE : Position.UNSURE;
    }

    public double max() {
        return StatUtils.max(values);
    }
}
