package org.bulkhead.qosprobe.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bulkhead.runtime.api.Json;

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

    ObjectNode toJson() {
        ObjectNode json = Json.object();
        ObjectNode figures = json.putObject("metrics");
        metrics.forEach((metric, value) -> figures.set(metric.key, MeasuredValues.json(value)));
        ObjectNode raw = json.putObject("series");
        series.forEach((quantity, lines) -> {
            ObjectNode named = raw.putObject(quantity.toString());
            lines.forEach((line, values) -> named.set(line, MeasuredValues.json(values)));
        });
        return json;
    }
}
