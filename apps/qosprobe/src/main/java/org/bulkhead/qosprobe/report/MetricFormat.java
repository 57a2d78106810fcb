package org.bulkhead.qosprobe.report;

import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.qosprobe.api.MetricSummary;

/** A run's figures in words. */
public final class MetricFormat {
    private MetricFormat() {}

    /** Such as "8,990 ± 12 kbit/s", or "1.5 s (never in 1 of 2 trials)". */
    public static String describe(MetricSummary metric) {
        if (metric.mean.isEmpty()) {
            return "never";
        }
        double mean = metric.mean.get().doubleValue();
        String margin = metric.high
                .map(high -> " ± " + ChartAxis.number(high.doubleValue() - mean))
                .orElse("");
        String missed = metric.never == 0
                ? ""
                : " (never in " + metric.never + " of " + (metric.never + metric.trials) + " trials)";
        return (ChartAxis.number(mean) + margin + " " + metric.unit).strip() + missed;
    }
}
