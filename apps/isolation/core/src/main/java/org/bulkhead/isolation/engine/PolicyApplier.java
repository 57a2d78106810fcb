package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.GrantTable;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.access.StandingRuleDevices;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.LiveConnection;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.connection.ConnectionEntry;
import org.bulkhead.isolation.connection.ConnectionManager;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.connection.PathPlanner;
import org.bulkhead.isolation.connection.ProactiveInstaller;
import org.bulkhead.isolation.connection.TrackedConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.PreinstalledFlows;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.SourceGuard;
import org.bulkhead.isolation.pipeline.QosPlanner;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.isolation.routing.TrunkAdmission;
import org.bulkhead.northbound.api.Actor;

/** Works out what a policy does to the present state. A dry run shows that plan, and a real change carries it out. */
@RequiredArgsConstructor
public final class PolicyApplier {
    private static final String RULE_HOLDERS = "rule-holders";

    private final EngineContext context;
    private final Repositories repositories;
    private final Topology topology;
    private final TrunkAdmission links;
    private final BindingTable bindings;
    private final SourceGuard sourceGuard;
    private final GrantTable grants;
    private final PolicyEvaluator evaluator;
    private final StandingRuleDevices holders;
    private final ConnectionTable table;
    private final QosPlanner qos;
    private final PathPlanner planner;
    private final ConnectionManager connectionManager;
    private final ProactiveInstaller proactive;
    private final OutageWarnings outages;
    private final EngineCommands commands;
    private final PreinstalledFlows preinstalled;
    private final TrackedConnectionTable tracked;

    public PolicyChangeResult dryRun(Policy next, PortalImpact impact, List<String> warnings, long now) {
        return new Plan(next, impact, now).describe(warnings);
    }

    /** Returns what it did, as a dry run would have told it. */
    public PolicyChangeResult change(Policy next, PortalImpact impact, List<String> warnings, long now) {
        Plan plan = new Plan(next, impact, now);
        PolicyChangeResult change = plan.describe(warnings);
        plan.apply();
        return change;
    }

    /** A crash may have come between storing a change and storing what followed from it. */
    void recover(long now) {
        if (!repositories.migrations.load().contains(RULE_HOLDERS)) {
            // The rules of a release that knew no holders go to the devices that have their addresses now.
            holders.become(holders.after(Policy.EMPTY, context.policy()), repositories.ruleHolders);
            repositories.migrations.save(RULE_HOLDERS);
        }
        new Plan(context.policy(), PortalImpact.NONE, now).apply();
        commands.expireGrants(now);
    }

    /** Brings all flows in line with the policy and the settings. */
    void reevaluate(long now) {
        connectionManager.reconsider(table.all(), now);
        grants.all().forEach(grant -> proactive.install(grant, now));
        preinstalled.onPolicyChanged(now);
    }

    private final class Plan {
        private final Policy next;
        private final PortalImpact impact;
        private final long now;
        private final StandingRuleDevices nextHolders;
        /** Each with what the audit log says of it. */
        private final Map<Grant, String> ended = new LinkedHashMap<>();
        /** Each with what it becomes. */
        private final Map<Grant, Grant> shortened = new LinkedHashMap<>();

        Plan(Policy next, PortalImpact impact, long now) {
            this.next = next;
            this.impact = impact;
            this.now = now;
            nextHolders = holders.after(context.policy(), next);
            for (Grant grant : grants.all()) {
                // Or a service that is later given the same name would inherit them.
                if (next.service(grant.service).isEmpty()) {
                    ended.put(grant, "ended with its service");
                } else if (bindings.find(grant.binding)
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

        PolicyChangeResult describe(List<String> outsideWarnings) {
            List<ConnectionEntry> live = new ArrayList<>(table.active());
            live.removeIf(entry -> entry.state != ConnectionEntry.State.LIVE);
            List<LiveConnection> trackedNow = tracked.all();
            List<Grant> remaining = Stream.concat(
                            live.stream().map(entry -> entry.client),
                            trackedNow.stream().map(each -> each.binding))
                    .distinct()
                    .flatMap(client -> grants.of(client).stream())
                    .filter(grant -> !ended.containsKey(grant))
                    .map(grant -> shortened.getOrDefault(grant, grant))
                    .collect(Collectors.toList());
            PermitIssuer issuer =
                    new PermitIssuer(context, bindings, evaluator.with(GrantTable.unstored(remaining), nextHolders));
            List<LiveConnection> cut = Stream.concat(
                            live.stream()
                                    .filter(entry -> !survives(entry, issuer))
                                    .map(ConnectionEntry::snapshot),
                            trackedNow.stream()
                                    .filter(each -> connectionManager
                                            .review(
                                                    next,
                                                    issuer,
                                                    table.find(each.connection).orElseThrow(),
                                                    now)
                                            .isEmpty()))
                    .collect(Collectors.toList());
            List<String> warnings = new ArrayList<>(outsideWarnings);
            warnings.addAll(outages.find(next, nextHolders));
            warnings.addAll(qos.warnings(next, now));
            return new PolicyChangeResult(
                    next.etag,
                    cut,
                    List.copyOf(ended.keySet()),
                    List.copyOf(shortened.values()),
                    impact.lapsedRequests,
                    warnings);
        }
        /** One that needs new flows is lost too if they cannot be placed. */
        private boolean survives(ConnectionEntry entry, PermitIssuer issuer) {
            return connectionManager
                    .review(next, issuer, entry, now)
                    .filter(permit -> planner.keepsFlows(next, entry, permit)
                            || planner.plan(entry, permit, now).obstacle.isEmpty())
                    .isPresent();
        }

        void apply() {
            context.setPolicy(next);
            holders.become(nextHolders, repositories.ruleHolders);
            topology.limitTrunksTo(next.trunks);
            links.acceptListed(now);
            ended.forEach((grant, outcome) -> commands.end(grant, "revocation", Actor.SYSTEM, outcome, now));
            sourceGuard.applyPolicy(now);
            shortened
                    .values()
                    .forEach(grant -> commands.put(grant, "extension", Actor.SYSTEM, "was given a new end", now));
            reevaluate(now);
        }
    }
}
