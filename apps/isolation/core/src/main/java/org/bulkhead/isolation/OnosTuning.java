package org.bulkhead.isolation;

import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.bulkhead.common.onos.OnosSetting;
import org.onosproject.cfg.ComponentConfigService;

/** Changes the two settings of ONOS that a cluster and a busy network need. */
final class OnosTuning {
    private final ComponentConfigService config;
    private final IntSupplier rules;
    private final boolean clustered;
    private final BooleanSupplier enabled;
    private final PollBackoff backoff = new PollBackoff(System.currentTimeMillis());

    OnosTuning(ComponentConfigService config, IntSupplier rules, boolean clustered, BooleanSupplier enabled) {
        this.config = config;
        this.rules = rules;
        this.clustered = clustered;
        this.enabled = enabled;
    }

    /** Call it every few seconds. It may wait for storage. */
    void update() {
        if (!enabled.getAsBoolean()) {
            undo();
            return;
        }
        OnosSetting.KEEP_UNKNOWN_RULES.apply(config, clustered);
        boolean rare = OnosSetting.RARE_POLLS.isApplied(config);
        OnosSetting.RARE_POLLS.apply(
                config, backoff.wantsRarePolls(rare, rules.getAsInt(), System.currentTimeMillis()));
    }

    void undo() {
        for (OnosSetting setting : OnosSetting.values()) {
            setting.apply(config, false);
        }
    }
}
