package org.bulkhead.qosprobe.report;

import com.fasterxml.jackson.databind.JsonNode;
import org.bulkhead.qosprobe.analysis.MeasuredValues;

/** A run's figures in words. */
public final class MetricFormat {
    private MetricFormat() {}

    /** Such as "8,990 ± 12 kbit/s", or "1.5 s (never in 1 of 2 trials)". */
    public static String describe(JsonNode metric) {
        if (!metric.path("mean").isNumber()) {
            return "never";
        }
        double mean = metric.path("mean").asDouble();
        JsonNode high = metric.path("high");
        String margin = high.isNumber() ? " ± " + MeasuredValues.text(high.asDouble() - mean) : "";
        int never = metric.path("never").asInt();
        String missed = never == 0
                ? ""
                : " (never in " + never + " of "
                        + (never + metric.path("trials").asInt()) + " trials)";
        return (MeasuredValues.text(mean) + margin + " " + metric.path("unit").asText()).strip() + missed;
    }
}
