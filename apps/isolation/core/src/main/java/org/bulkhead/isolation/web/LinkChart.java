package org.bulkhead.isolation.web;

import com.google.common.collect.Iterables;
import java.util.List;
import org.bulkhead.isolation.api.LoadSample;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.SvgChart;

/** What a trunk has sent, beside what had been forecast. */
final class LinkChart {
    private LinkChart() {}

    static SvgChart of(List<LoadSample> samples) {
        long last = samples.isEmpty() ? 0 : Iterables.getLast(samples).time;
        double[] seconds = samples.stream()
                .mapToDouble(sample -> (sample.time - last) / 1_000.0)
                .toArray();
        long peak = samples.stream()
                .mapToLong(sample -> Math.max(sample.kbps, sample.forecastKbps))
                .max()
                .orElse(0);
        double unit = peak >= 2_000 ? 1_000 : 1;
        return new SvgChart(
                        "Load and forecast",
                        720,
                        220,
                        ChartAxis.linear(samples.isEmpty() ? -1 : seconds[0], 0)
                                .format(value -> ChartAxis.number(Math.abs(value)))
                                .label("seconds ago"),
                        ChartAxis.rounded(0, peak / unit))
                .heading(unit == 1 ? "kbit/s" : "Mbit/s")
                .line(
                        "measured",
                        SvgChart.Color.ACCENT,
                        SvgChart.Stroke.SOLID,
                        seconds,
                        samples.stream()
                                .mapToDouble(sample -> sample.kbps / unit)
                                .toArray())
                .line(
                        "forecast",
                        SvgChart.Color.ORANGE,
                        SvgChart.Stroke.DASHED,
                        seconds,
                        samples.stream()
                                .mapToDouble(sample -> sample.forecastKbps / unit)
                                .toArray());
    }
}
