package org.bulkhead.qosprobe.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.northbound.api.SvgChart.Color;
import org.bulkhead.northbound.api.SvgChart.Stroke;
import org.bulkhead.qosprobe.analysis.MeasuredValues;
import org.bulkhead.qosprobe.analysis.SeriesType;

/** One of a run's plots: each line's mean, with its interval as a band. */
final class RunChart {
    private RunChart() {}

    static SvgChart chart(JsonNode run, JsonNode plot) {
        double step = run.at("/axis/step").asDouble();
        double[] xs = IntStream.rangeClosed(1, plot.at("/lines/0/mean").size())
                .mapToDouble(i -> i * step)
                .toArray();
        double[] all = MeasuredValues.present(Streams.stream(plot.path("lines"))
                .flatMapToDouble(line -> Arrays.stream(MeasuredValues.read(line.path("mean"))))
                .toArray());
        double most = Arrays.stream(all).max().orElse(0);
        // Up to just above the bottleneck, so that the plots of two switches have the same scale.
        if (plot.path("name").asText().equals(SeriesType.THROUGHPUT.toString())) {
            most = Math.max(most, 1.1 * run.at("/settings/bottleneckKbps").asDouble());
        }
        String title = plot.path("title").asText();
        SvgChart chart = new SvgChart(
                        title,
                        480,
                        260,
                        ChartAxis.linear(0, step * xs.length)
                                .label(run.at("/axis/unit").asText()),
                        ChartAxis.rounded(Math.min(0, Arrays.stream(all).min().orElse(0)), most))
                .heading(title + " (" + plot.path("unit").asText() + ")");
        Arrays.stream(MeasuredValues.read(run.at("/axis/marks"))).forEach(chart::marker);
        for (int i = 0; i < plot.path("lines").size(); i++) {
            JsonNode line = plot.path("lines").get(i);
            Color color = i == 0 ? Color.ACCENT : Color.ORANGE;
            chart.priority(color, xs, MeasuredValues.read(line.path("low")), MeasuredValues.read(line.path("high")))
                    .line(
                            line.path("name").asText(),
                            color,
                            i == 0 ? Stroke.SOLID : Stroke.DASHED,
                            xs,
                            MeasuredValues.read(line.path("mean")));
        }
        return chart;
    }
}
