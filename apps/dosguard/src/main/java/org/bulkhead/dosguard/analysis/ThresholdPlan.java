package org.bulkhead.dosguard.analysis;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Gamma;
import org.bulkhead.northbound.api.UserInput;

/**
 * The chances of a threshold, for hosts that each open flows as a Poisson process (Durner, section 3.4.2.2). A cell
 * raises the alarm when it reaches the threshold.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class ThresholdPlan {
    private static final double MAX_MEAN = 1e6;
    private static final int MAX_THRESHOLD = 10_000_000;

    public final int hosts;
    public final double rate;
    public final double attackRate;
    public final double window;
    /** The threshold to give the chances of, or null. */
    public final Integer threshold;
    /** The chance of either error that is tolerated, or null. */
    public final Double error;

    /** Reads a query, whether it came from REST, the shell or the analyser. */
    public ThresholdPlan(UserInput query) {
        query.withFields("hosts", "rate", "attackRate", "window", "threshold", "error");
        hosts = query.field("hosts").integer(1, 10_000_000);
        window = decimal(query.field("window"), 0.001, 86_400);
        rate = decimal(query.field("rate"), 1e-9, MAX_MEAN / window);
        attackRate = decimal(query.field("attackRate"), 1e-9, MAX_MEAN / window);
        threshold = query.field("threshold")
                .optional(value -> value.integer(1, MAX_THRESHOLD))
                .orElse(null);
        error = query.field("error")
                .optional(value -> decimal(value, 1e-15, 0.5))
                .orElse(null);
        if (threshold == null && error == null) {
            throw query.field("threshold").invalid("required, unless a tolerated error is given");
        }
    }

    public PlanResult solve() {
        PlanResult result = new PlanResult();
        result.plan = this;
        result.expectedMax = expectedMax();
        if (threshold != null) {
            result.falsePositive = falsePositive(threshold);
            result.falseNegative = falseNegative(threshold);
        }
        if (error != null) {
            int lowest = first(candidate -> falsePositive(candidate) <= error);
            int highest = first(candidate -> falseNegative(candidate) > error) - 1;
            result.thresholds =
                    lowest <= highest ? Optional.of(new PlanResult.Range(lowest, highest)) : Optional.empty();
        }
        return result;
    }

    /** The chance that some honest host reaches the threshold in a window. */
    public double falsePositive(int threshold) {
        return -Math.expm1(hosts * Math.log1p(-Gamma.regularizedGammaP(threshold, rate * window)));
    }

    /** The chance that the attacker does not. */
    public double falseNegative(int threshold) {
        return Gamma.regularizedGammaQ(threshold, attackRate * window);
    }

    /** The mean of the busiest honest host's count, as the sum of its chances of reaching 1, 2, 3 and so on. */
    public double expectedMax() {
        int certain = first(count -> falsePositive(count) < 1) - 1;
        int unreachable = first(count -> falsePositive(count) < 1e-15);
        return certain
                + IntStream.rangeClosed(certain + 1, unreachable)
                        .mapToDouble(this::falsePositive)
                        .sum();
    }

    /** Binary search for the least count that passes a test which all greater counts pass too. */
    private static int first(IntPredicate holds) {
        int low = 1;
        int high = MAX_THRESHOLD;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (holds.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static double decimal(UserInput input, double min, double max) {
        String text = input.text();
        double value = text.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?") ? Double.parseDouble(text) : -1;
        if (value < min || value > max) {
            throw input.isNot(String.format(Locale.ROOT, "a number from %.3g to %.3g", min, max));
        }
        return value;
    }
}
