package org.bulkhead.dosguard.guard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;

/** The tunables, under the names of their component properties. */
public final class Settings {
    public static final Settings DEFAULTS = read(Map.of());
    private static final int MAX_THRESHOLD = 1_000_000_000;

    /** A sender is metered at its threshold, and dropped at this multiple of it. */
    public static final double DROP_FACTOR = 1.5;
    /** The time constant with which the sustained count forgets. */
    public static final double SUSTAINED_SECONDS = 10;

    public final boolean observeOnly;
    public final int windowMillis;
    /** Flows in the present window and the one before. */
    public final int threshold;

    public final int sustainedThreshold;
    /** The rise from one window to the next at which a sender is metered. */
    public final int slope;
    /** The most by which a learnt baseline multiplies a sender's thresholds. */
    public final int learntCeiling;

    public final int holdSeconds;
    public final int ruleBudget;
    /** Entries in a switch's table, or 0 to learn that from TABLE_FULL. */
    public final int tableSize;
    /** New flows a second in the whole network, beyond which senders are held to a fair share. */
    public final int networkRate;

    private Settings(Input in) {
        observeOnly = in.field("observeOnly").optional(Input::bool).orElse(false);
        windowMillis = in.integerOr("windowMillis", 500, 100, 60_000);
        threshold = in.integerOr("threshold", 200, 10, MAX_THRESHOLD);
        sustainedThreshold = in.integerOr("sustainedThreshold", 500, 10, MAX_THRESHOLD);
        slope = in.integerOr("slope", 175, 10, MAX_THRESHOLD);
        learntCeiling = in.integerOr("learntCeiling", 4, 1, 1_000);
        holdSeconds = in.integerOr("holdSeconds", 15, 7, 3_600);
        ruleBudget = in.integerOr("ruleBudget", 128, 1, 10_000);
        tableSize = in.integerOr("tableSize", 0, 0, 100_000_000);
        networkRate = in.integerOr("networkRate", 2_000, 10, MAX_THRESHOLD);
    }

    /** What is absent has its default. */
    public static Settings read(Map<String, String> properties) {
        return new Settings(Input.of(properties));
    }

    /** The same with thresholds that nothing reaches, for measuring traffic as it is. */
    public static Settings unreachable(Map<String, String> properties) {
        Map<String, String> raised = new HashMap<>(properties);
        List.of("threshold", "sustainedThreshold", "slope", "networkRate")
                .forEach(name -> raised.put(name, Integer.toString(MAX_THRESHOLD)));
        return read(raised);
    }

    public static List<String> names() {
        return Lists.newArrayList(DEFAULTS.toJson().fieldNames());
    }

    /** The steady rate, in flows a second, that just reaches the sustained threshold. */
    public double sustainedRate() {
        return sustainedThreshold / SUSTAINED_SECONDS;
    }

    public ObjectNode toJson() {
        return Json.object()
                .put("observeOnly", observeOnly)
                .put("windowMillis", windowMillis)
                .put("threshold", threshold)
                .put("sustainedThreshold", sustainedThreshold)
                .put("slope", slope)
                .put("learntCeiling", learntCeiling)
                .put("holdSeconds", holdSeconds)
                .put("ruleBudget", ruleBudget)
                .put("tableSize", tableSize)
                .put("networkRate", networkRate);
    }
}
