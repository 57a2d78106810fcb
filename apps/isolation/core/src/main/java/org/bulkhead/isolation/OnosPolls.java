package org.bulkhead.isolation;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.onosproject.net.DeviceId;

/**
 * ONOS does not read the table of a switch to which it sends many changes. That spares it the largest tables, so changes
 * may go past it only as far as it does not take to polling again.
 */
final class OnosPolls {
    static final String PROVIDER = "org.onosproject.provider.of.flow.impl.OpenFlowRuleProvider";

    /** It wants 500, but averages the last second with the present one, which may only just have begun. */
    private static final int CHANGES_A_SECOND = 1_100;

    private static final int RARE_SECONDS = 600;

    private final Supplier<Map<String, String>> providerSettings;
    private final Map<DeviceId, Strain> changes = new HashMap<>();

    OnosPolls(Supplier<Map<String, String>> providerSettings) {
        this.providerSettings = providerSettings;
    }

    /** Counts changes that go through ONOS. */
    void count(DeviceId device, int rules, long now) {
        changesOn(device).add(rules, now);
    }

    /** Whether ONOS will leave the table alone even if it does not see the next changes. */
    boolean stayAway(DeviceId device, long now) {
        return changesOn(device).isHigh(now) || areTurnedDown();
    }

    private boolean areTurnedDown() {
        Integer seconds =
                Ints.tryParse(Strings.nullToEmpty(providerSettings.get().get("flowPollFrequency")));
        return seconds != null && seconds >= RARE_SECONDS;
    }

    private Strain changesOn(DeviceId device) {
        return changes.computeIfAbsent(device, any -> new Strain(CHANGES_A_SECOND));
    }
}
