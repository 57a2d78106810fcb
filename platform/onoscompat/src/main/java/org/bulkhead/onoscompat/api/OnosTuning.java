package org.bulkhead.onoscompat.api;

import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import lombok.RequiredArgsConstructor;
import org.onosproject.cfg.ComponentConfigService;

/** Changes the settings of ONOS whose defaults lose flows in a restart or a failover, and stall a network with large tables. */
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_onos_tuning.py::test_large_tables_are_polled_rarely_until_tuning_is_turned_off")
@RequiredArgsConstructor
public final class OnosTuning {
    private final ComponentConfigService config;
    private final IntSupplier rules;

    private final BooleanSupplier enabled;
    private final PollBackoff backoff = new PollBackoff(System.currentTimeMillis());

    /** Call it every few seconds. It may wait for storage. */
    public void update() {
        if (!enabled.getAsBoolean()) {
            undo();
            return;
        }
        OnosSetting.KEEP_UNKNOWN_RULES.apply(config, true);
        OnosSetting.KEEP_UNKNOWN_GROUPS.apply(config, true);
        boolean rare = OnosSetting.RARE_POLLS.isApplied(config);
        OnosSetting.RARE_POLLS.apply(
                config, backoff.needsRarePolls(rare, rules.getAsInt(), System.currentTimeMillis()));
    }

    public void undo() {
        for (OnosSetting setting : OnosSetting.values()) {
            setting.apply(config, false);
        }
    }
}
