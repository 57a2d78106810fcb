package org.bulkhead.southbound.api;

import org.onosproject.net.flow.FlowRule;

/** One flow of an owner's {@link DesiredFlows}. */
final class DesiredFlow {
    final long cookie;
    final DesiredFlows owner;
    /** Whether the switch has confirmed a rule with this match. */
    boolean held;
    /** Another with the same cookie, which is a hash and so not unique. */
    DesiredFlow next;

    private final int index;
    private FlowRule unconfirmed;

    DesiredFlow(FlowRule rule, DesiredFlows owner, int index) {
        this.cookie = rule.id().value();
        this.unconfirmed = rule;
        this.owner = owner;
        this.index = index;
    }

    FlowRule rule() {
        return unconfirmed != null ? unconfirmed : owner.rules.apply(index);
    }

    boolean isConfirmed() {
        return unconfirmed == null;
    }

    void confirm() {
        held = true;
        if (!isConfirmed()) {
            unconfirmed = null;
            owner.confirmOne();
        }
    }
}
