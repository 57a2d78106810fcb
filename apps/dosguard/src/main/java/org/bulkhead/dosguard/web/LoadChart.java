package org.bulkhead.dosguard.web;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.DosguardStatus;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.northbound.api.SvgChart.Color;

/** Each window's highest load, against the two levels at which dosguard acts. */
final class LoadChart {
    private static final int BARS = 240;
    private static final double METER_PERCENT = 100;
    private static final double DROP_PERCENT = 100 * DosguardSettings.DROP_FACTOR;
    private static final double TOP_PERCENT = 175;

    private LoadChart() {}

    /** The windows come oldest first. The zone is that of the tooltips. */
    static SvgChart of(List<DosguardStatus.Window> windows, ZoneOffset zone) {
        SvgChart chart = new SvgChart(
                "Load",
                1_000,
                190,
                ChartAxis.unlabelled(windows.size() - BARS, windows.size()),
                ChartAxis.linear(0, TOP_PERCENT).format(percent -> Math.round(percent) + "%"));
        for (int i = Math.max(0, windows.size() - BARS); i < windows.size(); i++) {
            DosguardStatus.Window window = windows.get(i);
            long percent = Math.round(100 * window.load);
            Color color = percent >= DROP_PERCENT ? Color.BAD : percent >= METER_PERCENT ? Color.WARN : Color.ACCENT;
            String tooltip = String.format(
                    Locale.ROOT,
                    "%tT: %d%%, %d flows in all",
                    Instant.ofEpochMilli(window.start).atOffset(zone),
                    percent,
                    window.flows);
            // An idle window gets a sliver, which shows that it was counted.
            chart.bar(color, i, 0, Math.max(percent, 1), tooltip);
        }
        return chart.threshold(Color.WARN, METER_PERCENT, "Meter at 100%")
                .threshold(Color.BAD, DROP_PERCENT, "Drop at " + Math.round(DROP_PERCENT) + "%");
    }
}
