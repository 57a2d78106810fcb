package org.bulkhead.fwoffload.web;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.northbound.api.SvgChart.Color;

/**
 * The traffic through firewalls and past them, over time. The console adds the legend, which stays legible on a phone.
 */
final class TrafficChart {
    private static final int MIN_BARS = 40;
    private static final List<String> PREFIXES = List.of("", "k", "M", "G", "T", "P");

    private TrafficChart() {}

    /** The zone is that of the tooltips. */
    static SvgChart of(OffloadStatus.Traffic traffic, ZoneOffset zone) {
        double toBitRate = 8_000.0 / traffic.slotMillis;
        int slots = traffic.slots.size();
        double peak = toBitRate
                * traffic.slots.stream()
                        .mapToLong(slot -> slot.firewallBytes + slot.bypassedBytes)
                        .max()
                        .orElse(0);
        SvgChart chart = new SvgChart(
                "Traffic",
                1_000,
                190,
                ChartAxis.unlabelled(Math.min(0, slots - MIN_BARS), slots),
                ChartAxis.rounded(0, Math.max(peak, 1_000)).format(TrafficChart::bitRate));
        for (int i = 0; i < slots; i++) {
            OffloadStatus.Slot slot = traffic.slots.get(i);
            double through = toBitRate * slot.firewallBytes;
            double past = toBitRate * slot.bypassedBytes;
            String tooltip = String.format(
                    Locale.ROOT,
                    "%tT: %s through, %s past",
                    Instant.ofEpochMilli(slot.start).atOffset(zone),
                    bitRate(through),
                    bitRate(past));
            chart.bar(Color.WARN, i, 0, through, tooltip).bar(Color.GOOD, i, through, through + past, tooltip);
        }
        return chart;
    }

    private static String bitRate(double bitsPerSecond) {
        int power = Math.min((int) Math.log10(Math.max(bitsPerSecond, 1)) / 3, PREFIXES.size() - 1);
        return ChartAxis.number(bitsPerSecond / Math.pow(1_000, power)) + " " + PREFIXES.get(power) + "bit/s";
    }
}
