package org.bulkhead.onoscompat.api;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.net.DeviceId;

/**
 * ONOS does not read the table of a switch to which it sends many changes. That spares it the largest tables, so changes
 * may go past it only as far as it does not take to polling again.
 */
public final class PollSuppression {
    /** It wants 500, but averages the last second with the present one, which may only just have begun. */
    private static final int CHANGES_A_SECOND = 1_100;

    private static final int RARE_SECONDS = 600;

    private final IntSupplier intervalSeconds;
    private final Map<DeviceId, RateThreshold> changes = new HashMap<>();

    PollSuppression(IntSupplier intervalSeconds) {
        this.intervalSeconds = intervalSeconds;
    }

    public static PollSuppression of(ComponentConfigService config) {
        return new PollSuppression(
                Suppliers.memoizeWithExpiration(() -> shortestInterval(config), 1, TimeUnit.SECONDS)::get);
    }

    /** Counts changes that go through ONOS. */
    void count(DeviceId device, int rules, long now) {
        changesOn(device).add(rules, now);
    }

    /** Whether ONOS will leave the table alone even if it does not see the next changes. */
    boolean isSuppressed(DeviceId device, long now) {
        return changesOn(device).isHigh(now) || intervalSeconds.getAsInt() >= RARE_SECONDS;
    }

    /** Of whichever providers run. 0 if none says. */
    private static int shortestInterval(ComponentConfigService config) {
        return config.getComponentNames().stream()
                .map(component -> ComponentSettings.of(config, component).get("flowPollFrequency"))
                .filter(Objects::nonNull)
                .mapToInt(seconds -> Objects.requireNonNullElse(Ints.tryParse(seconds), 0))
                .min()
                .orElse(0);
    }

    private RateThreshold changesOn(DeviceId device) {
        return changes.computeIfAbsent(device, any -> new RateThreshold(CHANGES_A_SECOND));
    }
}
