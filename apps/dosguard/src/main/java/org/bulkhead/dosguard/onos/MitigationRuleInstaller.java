package org.bulkhead.dosguard.onos;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.mitigation.Mitigation;
import org.bulkhead.dosguard.mitigation.MitigationRule;
import org.bulkhead.southbound.api.DesiredFlows;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowStats;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.meter.MeterId;

/**
 * Gives the planned rules to the reconciler, and attributes their counters to mitigations. It belongs on the event
 * loop.
 */
@RequiredArgsConstructor
final class MitigationRuleInstaller {
    interface Counts {
        void counted(Mitigation mitigation, long packets, long millis);
    }

    private static final long RETRY_MILLIS = 1_000;

    private final ApplicationId app;
    private final FlowReconciler reconciler;
    private final MitigationMeters meters;
    /** Flow rules are equal if their match and priority are, whatever they do. */
    private final Map<FlowRule, Entry> entries = new HashMap<>();

    private List<MitigationRule> plan = List.of();
    private final Map<MitigationRule, Entry> byRule = new HashMap<>();

    void setPlan(List<MitigationRule> rules) {
        plan = rules;
        meters.keepOnly(rules.stream()
                .filter(rule -> rule.effect == Incident.Effect.METER)
                .map(rule -> rule.mitigations.get(0))
                .collect(Collectors.toSet()));
    }

    /** Call after each change, confirmation and tick. */
    void enforce(long now) {
        byRule.clear();
        Set<FlowRule> desired = new HashSet<>();
        Set<ConnectPoint> awaitingExceptions = new HashSet<>();
        for (MitigationRule rule : plan) {
            boolean isException = rule.effect == Incident.Effect.SPARE;
            // Nothing is dropped on a port until the switch has confirmed the exceptions, which come first.
            Optional<FlowRule> flow =
                    isException || !awaitingExceptions.contains(rule.port) ? flowRule(rule) : Optional.empty();
            if (flow.isPresent() && desired.add(flow.get())) {
                Entry entry = place(flow.get(), now);
                byRule.put(rule, entry);
                if (isException && !entry.installed) {
                    awaitingExceptions.add(rule.port);
                }
            }
        }
        Sets.difference(entries.keySet(), desired).forEach(flow -> reconciler.withdraw(entries.get(flow).desired));
        entries.keySet().retainAll(desired);
    }

    void report(DeviceId device, List<FlowStats> reports, Counts counts, long now) {
        Map<Long, Long> packets = new HashMap<>();
        reports.forEach(report -> packets.put(report.cookie, report.packets));
        Map<Mitigation, long[]> sums = new HashMap<>();
        byRule.forEach((rule, entry) -> {
            Long total = packets.get(entry.flow.id().value());
            if (rule.effect == Incident.Effect.DROP
                    && entry.installed
                    && rule.port.deviceId().equals(device)
                    && total != null) {
                for (Mitigation mitigation : rule.mitigations) {
                    long[] sum = sums.computeIfAbsent(mitigation, any -> new long[] {0, now - entry.countedAt});
                    sum[0] += Math.max(0, total - entry.packets);
                }
                entry.packets = total;
                entry.countedAt = now;
            }
        });
        sums.forEach((mitigation, sum) -> counts.counted(mitigation, sum[0], sum[1]));
    }

    boolean hasRules() {
        return !entries.isEmpty();
    }

    /** A mitigation's rules, each with whether its switch has confirmed it. */
    List<Incident.Rule> rulesOf(Mitigation mitigation) {
        return plan.stream()
                .filter(rule -> rule.mitigations.contains(mitigation))
                .map(rule -> rule.describe(byRule.containsKey(rule) && byRule.get(rule).installed))
                .collect(Collectors.toList());
    }

    List<String> warnings() {
        return entries.values().stream()
                .filter(entry -> entry.refusal != null)
                .map(entry -> "a mitigation's rule is not in its switch: " + entry.refusal)
                .distinct()
                .collect(Collectors.toList());
    }

    private Entry place(FlowRule flow, long now) {
        Entry old = entries.get(flow);
        boolean same = old != null && old.flow.treatment().equals(flow.treatment());
        if (same && (!old.failed || now - old.sentAt < RETRY_MILLIS)) {
            return old;
        }
        Entry entry = new Entry(flow, now);
        entry.refusal = same ? old.refusal : null;
        entries.put(flow, entry);
        entry.desired = reconciler.replace(old == null ? null : old.desired, List.of(flow), entry);
        return entry;
    }

    private Optional<FlowRule> flowRule(MitigationRule rule) {
        TrafficTreatment.Builder treatment = DefaultTrafficTreatment.builder();
        if (rule.effect == Incident.Effect.METER) {
            Optional<MeterId> meter = meters.of(rule.mitigations.get(0));
            if (meter.isEmpty()) {
                return Optional.empty();
            }
            treatment.meter(meter.get());
        }
        TrafficSelector.Builder selector =
                FieldSelectors.of(rule.match.values()).matchInPort(rule.port.port());
        if (rule.sources != null && rule.sources.prefixLength() > 0) {
            FieldSelectors.source(selector, rule.sources);
        }
        return Optional.of(rule.priority()
                .newRule(rule.port.deviceId())
                .fromApp(app)
                .withSelector(selector.build())
                .withTreatment((rule.effect == Incident.Effect.DROP ? treatment.drop() : treatment.punt()).build())
                .makePermanent()
                .build());
    }

    private final class Entry implements FlowReconciler.Listener {
        final FlowRule flow;
        final long sentAt;
        DesiredFlows desired;
        boolean installed;
        boolean failed;
        /** Why this or an earlier attempt failed. */
        String refusal;

        long packets;
        long countedAt;

        Entry(FlowRule flow, long now) {
            this.flow = flow;
            sentAt = now;
            countedAt = now;
        }

        @Override
        public void installed() {
            installed = true;
            refusal = null;
        }

        @Override
        public void refused(String reason) {
            installed = false;
            failed = true;
            refusal = reason;
            reconciler.withdraw(desired);
        }
    }
}
