package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.isolation.access.Grants;
import org.bulkhead.isolation.access.Judge;
import org.bulkhead.isolation.access.RuleHolders;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.LiveConnection;
import org.bulkhead.isolation.model.PolicyChange;
import org.bulkhead.isolation.model.PolicyImpact;
import org.bulkhead.isolation.policy.Policy;

/** What a policy does to the present state. A dry run shows this plan, and a real change carries it out. */
final class PolicyPlan {
    /** Each with what the audit log says of it. */
    final Map<Grant, String> ended = new LinkedHashMap<>();

    /** Each with what it becomes. */
    final Map<Grant, Grant> shortened = new LinkedHashMap<>();

    final RuleHolders holders;

    private final Parts parts;
    private final Policy next;
    private final PolicyImpact impact;

    PolicyPlan(Parts parts, Policy next, PolicyImpact impact, long now) {
        this.parts = parts;
        this.next = next;
        this.impact = impact;
        holders = parts.holders.after(parts.context.policy(), next);
        for (Grant grant : parts.grants.all()) {
            // Or a service that is later given the same name would inherit them.
            if (next.service(grant.service).isEmpty()) {
                ended.put(grant, "ended with its service");
            } else if (parts.bindings
                    .find(grant.binding)
                    .filter(device -> next.admitsMac(device.station))
                    .isEmpty()) {
                ended.put(grant, "ended with its binding");
            } else if (impact.endedGrants.contains(grant.id)) {
                ended.put(grant, "ended with its user's right to it");
            } else if (impact.shortenedGrants.containsKey(grant.id)) {
                shortened.put(grant, grant.until(now + impact.shortenedGrants.get(grant.id) * 1000L));
            }
        }
    }

    /** Call it before the plan is carried out. */
    PolicyChange describe(Planner planner, List<String> outsideWarnings, long now) {
        List<Tracked> live = new ArrayList<>(parts.connections.active());
        live.removeIf(tracked -> tracked.state != Tracked.State.LIVE);
        List<Grant> remaining = live.stream()
                .map(tracked -> tracked.client)
                .distinct()
                .flatMap(client -> parts.grants.of(client).stream())
                .filter(grant -> !ended.containsKey(grant))
                .map(grant -> shortened.getOrDefault(grant, grant))
                .collect(Collectors.toList());
        Judge judge = new Judge(parts.bindings, Grants.unstored(remaining), parts.quarantines, holders);
        List<LiveConnection> cut = live.stream()
                .filter(tracked -> planner.review(next, judge, tracked, now)
                        // One that needs new rules is lost too if they cannot be placed.
                        .filter(verdict -> planner.keepsItsRules(next, tracked, verdict)
                                || planner.plan(tracked, verdict, now).obstacle.isEmpty())
                        .isEmpty())
                .map(Tracked::snapshot)
                .collect(Collectors.toList());
        List<String> warnings = new ArrayList<>(outsideWarnings);
        warnings.addAll(new OutageWarnings(parts, next, holders).find());
        warnings.addAll(parts.qos.warnings(next, now));
        return new PolicyChange(
                next.etag,
                cut,
                List.copyOf(ended.keySet()),
                List.copyOf(shortened.values()),
                impact.lapsedRequests,
                warnings);
    }
}
