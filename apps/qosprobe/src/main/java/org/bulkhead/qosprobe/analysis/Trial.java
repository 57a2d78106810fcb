package org.bulkhead.qosprobe.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bulkhead.runtime.api.Json;

/** The figures and raw series of one repetition of an experiment. */
public final class Trial {
    final Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    final Map<Quantity, Map<String, double[]>> series = new EnumMap<>(Quantity.class);

    /** NaN says that the thing that is timed did not happen. */
    public Trial with(Metric metric, double value) {
        metrics.put(metric, value);
        return this;
    }

    public Trial with(Quantity quantity, String line, double[] values) {
        series.computeIfAbsent(quantity, any -> new LinkedHashMap<>()).put(line, values.clone());
        return this;
    }

    public double get(Metric metric) {
        return metrics.getOrDefault(metric, Double.NaN);
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object();
        ObjectNode figures = json.putObject("metrics");
        metrics.forEach((metric, value) -> figures.set(metric.key, Numbers.json(value)));
        ObjectNode raw = json.putObject("series");
        series.forEach((quantity, lines) -> {
            ObjectNode named = raw.putObject(quantity.toString());
            lines.forEach((line, values) -> named.set(line, Numbers.json(values)));
        });
        return json;
    }
}
