package org.bulkhead.onoscompat.api;

import java.util.concurrent.TimeUnit;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;

/** An addition or a removal that a switch has confirmed. */
@RequiredArgsConstructor
final class FlowChange {
    final FlowRule rule;
    final boolean add;
    /** By the clock of the node that made it. */
    final long confirmed;

    /** Whether ONOS would undo it from this entry. An entry that is newer comes of a change that this node has missed. */
    boolean isUndoneBy(FlowEntry stored) {
        if (stored == null || ((DefaultFlowRule) stored).created() > confirmed) {
            return false;
        }
        boolean leaving = stored.state() == FlowEntry.FlowEntryState.PENDING_REMOVE;
        return add ? leaving || !rule.exactMatch(stored) : !leaving;
    }

    /** The rule with what is left of its timeout, so that a grant still ends on time. */
    FlowRule ruleAt(long now) {
        if (rule.hardTimeout() == 0) {
            return rule;
        }
        int age = (int) TimeUnit.MILLISECONDS.toSeconds(Math.max(0, now - confirmed));
        FlowRule.Builder rest = DefaultFlowRule.builder()
                .forDevice(rule.deviceId())
                .forTable(rule.table())
                .withCookie(rule.id().value())
                .withPriority(rule.priority())
                .withSelector(rule.selector())
                .withTreatment(rule.treatment())
                .withHardTimeout(Math.max(1, rule.hardTimeout() - age));
        return (rule.isPermanent() ? rest.makePermanent() : rest).build();
    }
}
