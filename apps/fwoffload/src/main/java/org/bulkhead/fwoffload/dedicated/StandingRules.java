package org.bulkhead.fwoffload.dedicated;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.DesiredFlows;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/** Rules that are wanted for good. A change sends only what differs, and one that a switch has refused is sent again. */
@RequiredArgsConstructor
public final class StandingRules {
    private final FlowReconciler reconciler;
    private Map<FlowRule, Sent> sent = new HashMap<>();

    public void set(List<FlowRule> rules) {
        Map<FlowRule, Sent> next = new LinkedHashMap<>();
        for (FlowRule rule : rules) {
            Sent earlier = sent.remove(rule);
            next.put(
                    rule,
                    earlier != null && earlier.rule.treatment().equals(rule.treatment())
                            ? earlier
                            : new Sent(rule, earlier));
        }
        sent.values().forEach(gone -> reconciler.withdraw(gone.desired));
        sent = next;
    }

    /** For a switch that may have come back with empty tables. */
    public void resend(DeviceId device) {
        sent.replaceAll((rule, last) -> rule.deviceId().equals(device) ? new Sent(last.rule, last) : last);
    }

    /** Returns the reasons for which they were refused. */
    public Set<String> resendRefused() {
        Set<String> reasons = new TreeSet<>();
        sent.replaceAll((rule, last) -> {
            last.refusal.ifPresent(reasons::add);
            return last.refusal.isPresent() ? new Sent(last.rule, last) : last;
        });
        return reasons;
    }

    private final class Sent implements FlowReconciler.Listener {
        final FlowRule rule;
        final DesiredFlows desired;
        Optional<String> refusal = Optional.empty();

        Sent(FlowRule rule, Sent earlier) {
            this.rule = rule;
            desired = reconciler.replace(earlier == null ? null : earlier.desired, List.of(rule), this);
        }

        @Override
        public void refused(String reason) {
            refusal = Optional.of(reason);
        }
    }
}
