package org.bulkhead.fwoffload.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.northbound.api.Input;

/** The app's component properties: the offloader's settings, and those that replay has no use for. */
public final class Tuning {
    private static final String BUDGET = "tableBudget";
    private static final String AUTO = "auto";

    public final int silenceMillis;
    public final int quietSeconds;
    private final Map<String, String> properties;
    private final boolean automatic;
    private final Settings settings;

    public Tuning(Map<String, String> given) {
        automatic = given.getOrDefault(BUDGET, AUTO).strip().equalsIgnoreCase(AUTO);
        properties = Map.copyOf(Maps.filterKeys(given, name -> !automatic || !name.equals(BUDGET)));
        settings = Settings.read(properties);
        Input in = Input.of(properties);
        silenceMillis = in.integerOr("silenceMillis", 2_000, 1_000, 60_000);
        quietSeconds = in.integerOr("quietSeconds", 60, 1, 86_400);
    }

    /** The rules that bypasses may have on a switch. Half of a measured table is left to everything else. */
    public int budgetOf(OptionalInt measuredCapacity) {
        return automatic && measuredCapacity.isPresent()
                ? Math.min(measuredCapacity.getAsInt() / 2, Settings.MAX_TABLE)
                : settings.tableBudget;
    }

    /** The settings for a network whose roomiest switch has this budget. */
    public Settings settings(int largestBudget) {
        Map<String, String> all = new HashMap<>(properties);
        all.put(BUDGET, Integer.toString(largestBudget));
        return Settings.read(all);
    }

    public ObjectNode toJson() {
        ObjectNode json = settings.toJson().put("silenceMillis", silenceMillis).put("quietSeconds", quietSeconds);
        return automatic ? json.put(BUDGET, AUTO) : json;
    }
}
