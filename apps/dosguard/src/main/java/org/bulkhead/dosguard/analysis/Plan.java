package org.bulkhead.dosguard.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.special.Gamma;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;

/**
 * The chances of a threshold, for hosts that each open flows as a Poisson process (Durner, section 3.4.2.2). A cell
 * raises the alarm when it reaches the threshold.
 */
@RequiredArgsConstructor
public final class Plan {
    private static final double MAX_MEAN = 1e6;
    private static final int MAX_THRESHOLD = 10_000_000;

    final int hosts;
    final double rate;
    final double attackRate;
    final double window;

    /** A command's options as a question. Those that were not given are null. */
    public static Input question(
            String hosts, String rate, String attackRate, String window, String threshold, String error) {
        return Input.of(Json.object()
                .put("hosts", hosts)
                .put("rate", rate)
                .put("attackRate", attackRate)
                .put("window", window)
                .put("threshold", threshold)
                .put("error", error));
    }

    /** Answers a question, whether it came from REST, the shell or the analyser. */
    public static ObjectNode answer(Input question) {
        question.withFields("hosts", "rate", "attackRate", "window", "threshold", "error");
        Plan plan = read(question);
        Optional<Integer> threshold = question.field("threshold").optional(value -> value.integer(1, MAX_THRESHOLD));
        Optional<Double> error = question.field("error").optional(value -> decimal(value, 1e-15, 0.5));
        if (threshold.isEmpty() && error.isEmpty()) {
            throw question.field("threshold").invalid("required, unless a tolerated error is given");
        }
        ObjectNode json = Json.object()
                .put("hosts", plan.hosts)
                .put("rate", plan.rate)
                .put("attackRate", plan.attackRate)
                .put("window", plan.window)
                .put("expectedMax", plan.expectedMax());
        threshold.ifPresent(value -> json.put("threshold", value)
                .put("falsePositive", plan.falsePositive(value))
                .put("falseNegative", plan.falseNegative(value)));
        error.ifPresent(value -> {
            int lowest = first(candidate -> plan.falsePositive(candidate) <= value);
            int highest = first(candidate -> plan.falseNegative(candidate) > value) - 1;
            json.put("error", value).putNull("thresholds");
            if (lowest <= highest) {
                json.putObject("thresholds").put("lowest", lowest).put("highest", highest);
            }
        });
        return json;
    }

    /** An answer in words. */
    public static List<String> describe(JsonNode answer) {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT, "expectedMax    %.2f", answer.path("expectedMax").asDouble()));
        for (String chance : List.of("falsePositive", "falseNegative")) {
            if (answer.has(chance)) {
                lines.add(String.format(
                        Locale.ROOT, "%s  %.2e", chance, answer.path(chance).asDouble()));
            }
        }
        JsonNode range = answer.path("thresholds");
        if (range.isObject()) {
            lines.add("thresholds     " + range.path("lowest") + " to " + range.path("highest"));
        } else if (range.isNull()) {
            lines.add("thresholds     none keeps both errors that low; try a longer window");
        }
        return lines;
    }

    public static Plan read(Input question) {
        int hosts = question.field("hosts").integer(1, 10_000_000);
        double window = decimal(question.field("window"), 0.001, 86_400);
        double rate = decimal(question.field("rate"), 1e-9, MAX_MEAN / window);
        return new Plan(hosts, rate, decimal(question.field("attackRate"), 1e-9, MAX_MEAN / window), window);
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

    /** The least count of which something holds that also holds of all greater ones. */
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

    private static double decimal(Input input, double min, double max) {
        String text = input.text();
        double value = text.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?") ? Double.parseDouble(text) : -1;
        if (value < min || value > max) {
            throw input.isNot(String.format(Locale.ROOT, "a number from %.3g to %.3g", min, max));
        }
        return value;
    }
}
