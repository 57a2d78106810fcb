package org.bulkhead.qosprobe.analysis;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.qosprobe.api.MetricSummary;
import org.bulkhead.qosprobe.api.SeriesPlot;
import org.bulkhead.qosprobe.api.TrialResult;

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

    public List<TrialResult> results() {
        return trials.stream().map(TrialMeasurement::toResult).collect(Collectors.toList());
    }

    public Map<String, MetricSummary> metrics() {
        Map<String, MetricSummary> summaries = new LinkedHashMap<>();
        for (ProbeMetric metric : ProbeMetric.values()) {
            if (trials.stream().anyMatch(trial -> trial.metrics.containsKey(metric))) {
                MeanEstimate estimate = estimate(metric);
                summaries.put(
                        metric.key,
                        new MetricSummary(
                                metric.label,
                                metric.unit,
                                MeasuredValues.round(estimate.mean),
                                MeasuredValues.round(estimate.low),
                                MeasuredValues.round(estimate.high),
                                estimate.count,
                                estimate.missing));
            }
        }
        return summaries;
    }

    /** The mean of each series at each step, with its interval. */
    public List<SeriesPlot> plots() {
        List<SeriesPlot> plots = new ArrayList<>();
        if (!trials.isEmpty()) {
            trials.get(0)
                    .series
                    .forEach((type, lines) -> plots.add(new SeriesPlot(
                            type.toString(),
                            type.title,
                            type.unit,
                            lines.keySet().stream()
                                    .map(name -> line(type, name))
                                    .collect(Collectors.toList()))));
        }
        return plots;
    }

    private SeriesPlot.PlotLine line(SeriesType type, String name) {
        List<double[]> all =
                Lists.transform(trials, trial -> trial.series.get(type).get(name));
        int length = all.stream().mapToInt(values -> values.length).min().orElse(0);
        List<MeanEstimate> steps = IntStream.range(0, length)
                .mapToObj(i -> new MeanEstimate(
                        all.stream().mapToDouble(values -> values[i]).toArray()))
                .collect(Collectors.toList());
        return new SeriesPlot.PlotLine(
                name,
                MeasuredValues.round(steps.stream().mapToDouble(step -> step.mean)),
                MeasuredValues.round(steps.stream().mapToDouble(step -> step.low)),
                MeasuredValues.round(steps.stream().mapToDouble(step -> step.high)));
    }
}
