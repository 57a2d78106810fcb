package org.bulkhead.telemetry.web;

import java.util.stream.DoubleStream;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.telemetry.api.FlowSummary;

/** A summary's traffic over time. */
final class FlowChart {
    private FlowChart() {}

    static SvgChart of(FlowSummary summary) {
        double[] rates = summary.slots.stream()
                .mapToDouble(bytes -> 8.0 * bytes / summary.slotMillis)
                .toArray();
        double peak = DoubleStream.of(rates).max().orElse(0);
        int unit = peak >= 2_000 ? 1_000 : 1;
        double minutes = (summary.until - summary.since) / 60_000.0;
        SvgChart chart = new SvgChart(
                        "Traffic",
                        1_000,
                        190,
                        ChartAxis.unlabelled(0, rates.length)
                                .label(ChartAxis.number(minutes > 180 ? minutes / 60 : minutes)
                                        + (minutes > 180 ? " hours" : " minutes")),
                        ChartAxis.rounded(0, peak / unit))
                .heading(unit == 1 ? "kbit/s" : "Mbit/s");
        for (int i = 0; i < rates.length; i++) {
            if (rates[i] > 0) {
                chart.bar(
                        SvgChart.Color.ACCENT,
                        i,
                        0,
                        Math.max(rates[i], peak / 100) / unit,
                        Json.time((summary.since + i * summary.slotMillis) / 1_000 * 1_000) + ": "
                                + ChartAxis.number(summary.slots.get(i)) + " bytes");
            }
        }
        return chart;
    }
}
