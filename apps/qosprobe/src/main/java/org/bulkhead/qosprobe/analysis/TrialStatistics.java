package org.bulkhead.qosprobe.analysis;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bulkhead.runtime.api.Json;

/** A run's trials, and their means. */
public final class TrialStatistics {
    private final List<TrialMeasurement> trials = new ArrayList<>();

    public void add(TrialMeasurement trial) {
        trials.add(trial);
    }

    public int size() {
        return trials.size();
    }

    public MeanEstimate estimate(ProbeMetric metric) {
        return new MeanEstimate(
                trials.stream().mapToDouble(trial -> trial.get(metric)).toArray());
    }

    public ArrayNode raw() {
        return Json.array(trials, TrialMeasurement::toJson);
    }

    public ObjectNode metrics() {
        ObjectNode json = Json.object();
        trials.stream()
                .flatMap(trial -> trial.metrics.keySet().stream())
                .distinct()
                .sorted()
                .forEach(metric -> {
                    MeanEstimate estimate = estimate(metric);
                    ObjectNode one = json.putObject(metric.key)
                            .put("label", metric.label)
                            .put("unit", metric.unit);
                    one.set("mean", MeasuredValues.json(estimate.mean));
                    one.set("low", MeasuredValues.json(estimate.low));
                    one.set("high", MeasuredValues.json(estimate.high));
                    one.put("trials", estimate.count).put("never", estimate.missing);
                });
        return json;
    }

    /** The mean of each series at each step, with its interval. */
    public ArrayNode plots() {
        Map<SeriesType, Map<String, double[]>> first = trials.isEmpty() ? Map.of() : trials.get(0).series;
        return Json.array(
                first.keySet(),
                quantity -> Json.object()
                        .put("name", quantity.toString())
                        .put("title", quantity.title)
                        .put("unit", quantity.unit)
                        .set("lines", Json.array(first.get(quantity).keySet(), line -> line(quantity, line))));
    }

    private ObjectNode line(SeriesType quantity, String name) {
        List<double[]> all =
                Lists.transform(trials, trial -> trial.series.get(quantity).get(name));
        ObjectNode json = Json.object().put("name", name);
        int steps = all.stream().mapToInt(values -> values.length).min().orElse(0);
        for (int i = 0; i < steps; i++) {
            int step = i;
            MeanEstimate estimate = new MeanEstimate(
                    all.stream().mapToDouble(values -> values[step]).toArray());
            json.withArray("mean").add(MeasuredValues.json(estimate.mean));
            json.withArray("low").add(MeasuredValues.json(estimate.low));
            json.withArray("high").add(MeasuredValues.json(estimate.high));
        }
        return json;
    }
}
