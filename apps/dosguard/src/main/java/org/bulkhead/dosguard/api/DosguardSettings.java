package org.bulkhead.dosguard.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bulkhead.northbound.api.UserInput;

/** The tunables, under the names of their component properties. */
public final class DosguardSettings {
    public static final DosguardSettings DEFAULTS = read(Map.of());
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

    private DosguardSettings(UserInput in) {
        observeOnly = in.field("observeOnly").optional(UserInput::bool).orElse(false);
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
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static DosguardSettings read(Map<String, String> properties) {
        return new DosguardSettings(UserInput.of(properties));
    }

    /** The same with thresholds that nothing reaches, for measuring traffic as it is. */
    public static DosguardSettings unreachable(Map<String, String> properties) {
        Map<String, String> raised = new HashMap<>(properties);
        List.of("threshold", "sustainedThreshold", "slope", "networkRate")
                .forEach(name -> raised.put(name, Integer.toString(MAX_THRESHOLD)));
        return read(raised);
    }

    /** The steady rate, in flows a second, that just reaches the sustained threshold. */
    public double sustainedRate() {
        return sustainedThreshold / SUSTAINED_SECONDS;
    }
}
