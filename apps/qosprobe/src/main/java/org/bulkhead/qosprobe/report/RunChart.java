package org.bulkhead.qosprobe.report;

import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.stream.IntStream;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.northbound.api.SvgChart.Color;
import org.bulkhead.northbound.api.SvgChart.Stroke;
import org.bulkhead.qosprobe.analysis.MeasuredValues;
import org.bulkhead.qosprobe.analysis.SeriesType;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.SeriesPlot;

/** One of a run's plots: each line's mean, with its interval as a band. */
final class RunChart {
    private RunChart() {}

    static SvgChart of(ProbeRun run, SeriesPlot plot) {
        double step = run.axis.step;
        double[] xs = IntStream.rangeClosed(1, plot.lines.get(0).mean.size())
                .mapToDouble(i -> i * step)
                .toArray();
        DoubleSummaryStatistics range = plot.lines.stream()
                .flatMap(line -> line.mean.stream())
                .filter(Objects::nonNull)
                .mapToDouble(Number::doubleValue)
                .summaryStatistics();
        range.accept(0);
        // Up to just above the bottleneck, so that the plots of two switches have the same scale.
        if (plot.name.equals(SeriesType.THROUGHPUT.toString())) {
            range.accept(1.1 * ((Number) run.settings.getOrDefault("bottleneckKbps", 0)).doubleValue());
        }
        ChartAxis x = ChartAxis.linear(0, step * xs.length).label(run.axis.unit);
        SvgChart chart = new SvgChart(plot.title, 480, 260, x, ChartAxis.rounded(range.getMin(), range.getMax()))
                .heading(plot.title + " (" + plot.unit + ")");
        run.axis.marks.forEach(chart::marker);
        for (SeriesPlot.PlotLine line : plot.lines) {
            boolean first = line == plot.lines.get(0);
            Color color = first ? Color.ACCENT : Color.ORANGE;
            chart.band(color, xs, MeasuredValues.toArray(line.low), MeasuredValues.toArray(line.high))
                    .line(
                            line.name,
                            color,
                            first ? Stroke.SOLID : Stroke.DASHED,
                            xs,
                            MeasuredValues.toArray(line.mean));
        }
        return chart;
    }
}
