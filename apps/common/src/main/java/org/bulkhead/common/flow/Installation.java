package org.bulkhead.common.flow;

import java.util.function.IntFunction;
import org.onosproject.net.flow.FlowRule;

/** Rules that succeed together or not at all. */
final class Installation {
    final IntFunction<FlowRule> rules;

    private final RuleInstaller.Listener listener;
    private int unconfirmed;
    private boolean refused;

    Installation(int count, IntFunction<FlowRule> rules, RuleInstaller.Listener listener) {
        this.unconfirmed = count;
        this.rules = rules;
        this.listener = listener;
    }

    void confirmOne() {
        if (--unconfirmed == 0 && !refused) {
            listener.installed();
        }
    }

    void refuse(String reason) {
        if (!refused) {
            refused = true;
            listener.refused(reason);
        }
    }
}
