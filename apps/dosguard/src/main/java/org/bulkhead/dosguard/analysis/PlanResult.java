package org.bulkhead.dosguard.analysis;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/**
 * The figures of a {@link ThresholdPlan}, as computed or as simulated. What was not asked for is null, and left out of
 * JSON.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class PlanResult {
    @RequiredArgsConstructor
    public static final class Range {
        public final int lowest;
        public final int highest;
    }

    @JsonUnwrapped
    public ThresholdPlan plan;

    @JsonPropertyDescription("The mean count of the busiest honest host")
    public double expectedMax;

    public Double falsePositive;
    public Double falseNegative;

    @JsonPropertyDescription("Null if none meets the error")
    public Optional<Range> thresholds;

    public List<String> describe() {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(Locale.ROOT, "expectedMax    %.2f", expectedMax));
        if (falsePositive != null) {
            lines.add(String.format(Locale.ROOT, "falsePositive  %.2e", falsePositive));
            lines.add(String.format(Locale.ROOT, "falseNegative  %.2e", falseNegative));
        }
        if (thresholds != null) {
            lines.add("thresholds     "
                    + thresholds
                            .map(range -> range.lowest + " to " + range.highest)
                            .orElse("none keeps both errors that low; try a longer window"));
        }
        return lines;
    }
}
