package org.bulkhead.qosprobe.analysis;

import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bulkhead.qosprobe.api.TrialResult;

/** The figures and raw series of one repetition of an experiment. */
public final class TrialMeasurement {
    final Map<ProbeMetric, Double> metrics = new EnumMap<>(ProbeMetric.class);
    final Map<SeriesType, Map<String, double[]>> series = new EnumMap<>(SeriesType.class);

    /** NaN says that the thing that is timed did not happen. */
    public TrialMeasurement with(ProbeMetric metric, double value) {
        metrics.put(metric, value);
        return this;
    }

    public TrialMeasurement with(SeriesType quantity, String line, double[] values) {
        series.computeIfAbsent(quantity, any -> new LinkedHashMap<>()).put(line, values.clone());
        return this;
    }

    public double get(ProbeMetric metric) {
        return metrics.getOrDefault(metric, Double.NaN);
    }

    TrialResult toResult() {
        TrialResult result = new TrialResult(new LinkedHashMap<>(), new LinkedHashMap<>());
        metrics.forEach((metric, value) ->
                result.metrics.put(metric.key, MeasuredValues.round(value).orElse(null)));
        series.forEach((type, lines) -> result.series.put(
                type.toString(),
                new LinkedHashMap<>(
                        Maps.transformValues(lines, values -> MeasuredValues.round(Arrays.stream(values))))));
        return result;
    }
}
