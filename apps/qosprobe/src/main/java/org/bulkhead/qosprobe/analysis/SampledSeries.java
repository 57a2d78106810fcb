package org.bulkhead.qosprobe.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.bulkhead.qosprobe.api.ProbeFinding;

/** A value that an agent sampled over time. Times are milliseconds since the trial's start. */
public final class SampledSeries {
    private final double[] times;
    private final double[] values;

    /** Takes {@code [[time, value], …]}, or null for a series that does not apply. */
    SampledSeries(List<List<Double>> samples, double start) {
        times = new double[samples == null ? 0 : samples.size()];
        values = new double[times.length];
        for (int i = 0; i < times.length; i++) {
            double[] sample = MeasuredValues.toArray(Objects.requireNonNullElse(samples.get(i), List.of()));
            if (sample.length < 2
                    || !Double.isFinite(sample[0] + sample[1])
                    || i > 0 && sample[0] - start < times[i - 1]) {
                throw new TrialAbortedException(
                        ProbeFinding.AGENT_FAILED, "An agent sent a series that makes no sense.");
            }
            times[i] = sample[0] - start;
            values[i] = sample[1];
        }
    }

    /** Interpolated between the samples, and level beyond them. */
    public double at(double time) {
        if (times.length == 0) {
            return 0;
        }
        int found = Arrays.binarySearch(times, time);
        int next = found >= 0 ? found : -found - 1;
        if (found >= 0 || next == 0 || next == times.length) {
            return values[Math.min(next, times.length - 1)];
        }
        double part = (time - times[next - 1]) / (times[next] - times[next - 1]);
        return values[next - 1] + part * (values[next] - values[next - 1]);
    }

    /** By how much a running total grew. */
    public double between(double from, double to) {
        return at(to) - at(from);
    }
}
