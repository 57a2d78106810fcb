package org.bulkhead.common.flow;

import org.onosproject.net.flow.FlowRule;

/** A rule that an app wants on a switch. */
final class Wanted {
    final long cookie;
    final Installation installation;
    /** Whether the switch has confirmed a rule with this match. */
    boolean held;
    /** Another with the same cookie, which is a hash and so not unique. */
    Wanted next;

    private final int index;
    private FlowRule unconfirmed;

    Wanted(FlowRule rule, Installation installation, int index) {
        this.cookie = rule.id().value();
        this.unconfirmed = rule;
        this.installation = installation;
        this.index = index;
    }

    FlowRule rule() {
        return unconfirmed != null ? unconfirmed : installation.rules.apply(index);
    }

    void confirm() {
        held = true;
        unconfirmed = null;
        installation.confirmOne();
    }
}
