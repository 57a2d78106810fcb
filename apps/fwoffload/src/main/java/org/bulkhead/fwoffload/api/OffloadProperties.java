package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Maps;
import java.util.Map;
import java.util.OptionalInt;
import org.bulkhead.northbound.api.UserInput;

/** The app's component properties: the offloader's settings, and those that replay has no use for. */
public final class OffloadProperties {
    private static final String BUDGET = "tableBudget";
    private static final String AUTO = "auto";

    @JsonUnwrapped
    public final OffloadSettings offloader;

    @JsonPropertyDescription("A number of rules, or auto")
    public final Object tableBudget;

    public final int silenceMillis;
    public final int quietSeconds;

    public OffloadProperties(Map<String, String> properties) {
        boolean automatic = properties.getOrDefault(BUDGET, AUTO).strip().equalsIgnoreCase(AUTO);
        offloader = OffloadSettings.read(Maps.filterKeys(properties, name -> !automatic || !name.equals(BUDGET)));
        tableBudget = automatic ? AUTO : offloader.tableBudget;
        UserInput in = UserInput.of(properties);
        silenceMillis = in.integerOr("silenceMillis", 2_000, 1_000, 60_000);
        quietSeconds = in.integerOr("quietSeconds", 60, 1, 86_400);
    }

    /** The rules that bypasses may have on a switch. Half of a measured table is left to everything else. */
    public int budgetOf(OptionalInt measuredCapacity) {
        return tableBudget.equals(AUTO) && measuredCapacity.isPresent()
                ? Math.min(measuredCapacity.getAsInt() / 2, OffloadSettings.MAX_TABLE)
                : offloader.tableBudget;
    }
}
