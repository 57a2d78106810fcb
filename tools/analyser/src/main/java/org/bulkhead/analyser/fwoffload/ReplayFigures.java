package org.bulkhead.analyser.fwoffload;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import org.bulkhead.runtime.api.Json;

/** A report's figures as the terminal and the page both show them. */
final class ReplayFigures {
    static final List<String> COLUMNS = List.of("policy", "bytes", "flows", "mean rules", "peak rules");
    static final String ESTIMATED =
            "A flow log has no packet times, so these are estimates: each flow is spread evenly over its duration.";

    private ReplayFigures() {}

    static String summary(JsonNode report) {
        return format(
                "%,d flows and %,d bytes in %,.0f s",
                report.get("flows").asLong(),
                report.get("bytes").asLong(),
                report.get("seconds").asDouble());
    }

    static JsonNode row(JsonNode policy) {
        return Json.object()
                .put("policy", policy.get("name").asText())
                .put("bytes", percent(policy.get("offloadedByteShare")))
                .put("flows", percent(policy.get("offloadedFlowShare")))
                .put("mean rules", format("%.1f", policy.get("meanOccupancy").asDouble()))
                .put("peak rules", policy.get("peakOccupancy").asText());
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private static String percent(JsonNode share) {
        return format("%.1f%%", 100 * share.asDouble());
    }
}
