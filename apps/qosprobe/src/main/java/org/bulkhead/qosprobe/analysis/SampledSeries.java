package org.bulkhead.qosprobe.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;

/** A value that an agent sampled over time. Times are milliseconds since the trial's start. */
public final class SampledSeries {
    private final double[] times;
    private final double[] values;

    public SampledSeries(double[] times, double[] values) {
        this.times = times.clone();
        this.values = values.clone();
    }

    /** Reads {@code [[time, value], …]}, which is absent where a series does not apply. */
    static SampledSeries read(JsonNode samples, double start) {
        double[] times = new double[samples.size()];
        double[] values = new double[samples.size()];
        for (int i = 0; i < times.length; i++) {
            times[i] = samples.path(i).path(0).asDouble(Double.NaN) - start;
            values[i] = samples.path(i).path(1).asDouble(Double.NaN);
            if (!Double.isFinite(times[i] + values[i]) || i > 0 && times[i] < times[i - 1]) {
                throw ProbeFinding.AGENT_FAILED
                        .because("An agent sent a series that makes no sense.")
                        .stop();
            }
        }
        return new SampledSeries(times, values);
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
