package org.bulkhead.isolation.engine;

import java.util.List;
import java.util.Optional;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.access.Judge;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.identity.Bindings;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Firewall;
import org.bulkhead.isolation.model.Inspection;
import org.bulkhead.isolation.model.Passage;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.model.Trace;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.path.Fabric;
import org.bulkhead.isolation.path.PathRules;
import org.bulkhead.isolation.path.Placement;
import org.bulkhead.isolation.path.RouteChooser;
import org.bulkhead.isolation.policy.Place;
import org.bulkhead.isolation.policy.Policy;
import org.onlab.packet.IpAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.flow.FlowRule;

/** Works out a connection's route and rules, or what is in their way, and changes nothing. Trace shows its result. */
final class Planner {
    private final Parts parts;
    private final Context context;
    private final Fabric fabric;
    private final Bindings bindings;
    private final Judge judge;
    private final ConnectionTable table;
    private final RuleInstaller installer;
    private final RouteChooser chooser;
    private final PathRules pathRules;

    Planner(Parts parts, RouteChooser chooser, PathRules pathRules) {
        this.parts = parts;
        this.context = parts.context;
        this.fabric = parts.fabric;
        this.bindings = parts.bindings;
        this.judge = parts.judge;
        this.table = parts.connections;
        this.installer = parts.installer;
        this.chooser = chooser;
        this.pathRules = pathRules;
    }

    /** An allowed connection between two devices, not yet entered in the table. */
    Tracked draft(Connection connection, Verdict verdict, Binding client, Binding server, long now) {
        // Hosts behind one router share its binding, but not its quota.
        Object account = client.sources.containsKey(connection.source) ? client.id : connection.source;
        Passage passage = verdict.inspection != Inspection.NONE
                ? Passage.STEERED
                : isProactive(context.policy(), verdict) ? Passage.PROACTIVE : Passage.EXACT;
        return new Tracked(connection, passage, client.id, server.id, account, now);
    }

    /** The verdict, if the connection may go on in the way that it does. */
    Optional<Verdict> review(Policy policy, Tracked tracked, long now) {
        return review(policy, judge, tracked, now);
    }

    /** The same under other grants, for a change that has yet to be made. */
    Optional<Verdict> review(Policy policy, Judge by, Tracked tracked, long now) {
        return permission(policy, by, tracked, now).filter(verdict -> suits(policy, verdict, tracked.passage));
    }

    /** The verdict, if the connection is allowed and both its ends are still the devices that they were. */
    Optional<Verdict> permission(Policy policy, Tracked tracked, long now) {
        return permission(policy, judge, tracked, now);
    }

    private Optional<Verdict> permission(Policy policy, Judge by, Tracked tracked, long now) {
        Connection connection = tracked.connection;
        if (!speaksFor(policy, tracked.client, connection.source)
                || !speaksFor(policy, tracked.server, connection.destination)) {
            return Optional.empty();
        }
        return Optional.of(by.judge(policy, connection, now)).filter(Verdict::allows);
    }

    /** Whether the connection's rules still lead from one end to the other. */
    boolean isOnCourse(Tracked tracked) {
        Route route = tracked.placement.route;
        return route.from.equals(binding(tracked.client).station)
                && route.to.equals(binding(tracked.server).station)
                && fabric.isIntact(route)
                && keepsItsFirewall(tracked);
    }

    boolean keepsItsRules(Policy policy, Tracked tracked, Verdict verdict) {
        return verdict.until == tracked.verdict.until
                && parts.qos.markingOf(policy, verdict).equals(tracked.placement.marking);
    }

    boolean keepsItsFirewall(Tracked tracked) {
        return tracked.firewall.isEmpty() || tracked.firewall.equals(parts.firewalls.of(tracked.connection.source));
    }

    boolean areEndsPresent(Tracked tracked) {
        return bindings.isPresent(binding(tracked.client)) && bindings.isPresent(binding(tracked.server));
    }

    Plan plan(Tracked tracked, Verdict verdict, long now) {
        Station from = binding(tracked.client).station;
        Station to = binding(tracked.server).station;
        Optional<Route> route;
        if (!tracked.isDormant() && isOnCourse(tracked)) {
            route = Optional.of(tracked.placement.route);
        } else if (tracked.passage == Passage.STEERED) {
            Optional<Firewall> firewall = parts.firewalls.of(tracked.connection.source);
            if (firewall.isEmpty()) {
                return Plan.obstructed(verdict, parts.firewalls.whyNone());
            }
            route = through(firewall.get(), from, to, tracked.connection);
        } else {
            // Where it can, a bypass shares the links of the steered path, so that no packet is caught in between.
            Connection key = tracked.passage == Passage.BYPASS ? tracked.connection.fromAnyPort() : tracked.connection;
            route = chooser.choose(fabric, from, to, key);
        }
        return route.map(found -> along(found, tracked, verdict, now))
                .orElseGet(() -> Plan.obstructed(verdict, "no path leads from " + from.port + " to " + to.port));
    }

    Trace trace(Connection connection, long now) {
        Verdict verdict = judge.judge(context.policy(), connection, now);
        if (!verdict.allows()) {
            List<String> withheld = judge.withheldRule(
                            context.policy(),
                            connection.source,
                            context.policy().servicesFor(connection))
                    .map(List::of)
                    .orElse(List.of());
            return new Trace(connection, verdict, Optional.empty(), Optional.empty(), List.of(), withheld);
        }
        Optional<Binding> client = parts.deviceFor(connection.source);
        Optional<Binding> server = parts.deviceFor(connection.destination);
        IpAddress missing = client.isEmpty() ? connection.source : connection.destination;
        Plan plan = client.isEmpty() || server.isEmpty()
                ? Plan.obstructed(verdict, "no device has been heard for " + missing)
                : plan(
                        table.covering(connection)
                                .orElseGet(() -> draft(connection, verdict, client.get(), server.get(), now)),
                        verdict,
                        now);
        List<String> warnings = plan.route()
                .map(route -> parts.qos.warnings(context.policy(), verdict, route))
                .orElse(List.of());
        return new Trace(connection, verdict, plan.obstacle, plan.route(), plan.rules, warnings);
    }

    private Optional<Route> through(Firewall firewall, Station from, Station to, Connection connection) {
        return chooser.choose(fabric, from, new Station(firewall.inside, VlanId.NONE, to.mac), connection)
                .flatMap(before -> chooser.choose(
                                fabric, new Station(firewall.outside, VlanId.NONE, from.mac), to, connection)
                        .map(after -> Route.through(before, firewall, after)));
    }

    private Plan along(Route route, Tracked tracked, Verdict verdict, long now) {
        Placement placement = new Placement(
                tracked.connection,
                tracked.passage.band,
                route,
                parts.qos.markingOf(context.policy(), verdict),
                PathRules.secondsUntil(verdict.until, now));
        List<FlowRule> rules = pathRules.of(placement);
        int quota = context.settings().connectionQuota;
        Optional<String> obstacle = tracked.isDormant() && table.activeCount(tracked.account) >= quota
                ? Optional.of("the device has used up its quota of " + quota + " connections")
                : installer.lackOfRoom(rules, now);
        return new Plan(verdict, obstacle, placement, rules);
    }

    private static boolean suits(Policy policy, Verdict verdict, Passage passage) {
        switch (passage) {
            case STEERED:
                return verdict.inspection != Inspection.NONE;
            case BYPASS:
                return verdict.inspection == Inspection.STATEFUL;
            default:
                return verdict.inspection == Inspection.NONE
                        && (passage == Passage.EXACT || isProactive(policy, verdict));
        }
    }

    /** Audit mode is there to see each connection. */
    static boolean isProactive(Policy policy, Verdict verdict) {
        return verdict.decidedBy.isPresent()
                && verdict.service.flatMap(policy::service).orElseThrow().proactive;
    }

    private boolean speaksFor(Policy policy, String id, IpAddress address) {
        Place place = policy.placeOf(address);
        return bindings.find(id)
                .filter(binding -> place.admits(binding.station) && policy.admitsMac(binding.station))
                .filter(binding -> !judge.isInQuarantine(binding))
                .filter(binding -> place.router.isPresent() || binding.sources.containsKey(address))
                .isPresent();
    }

    private Binding binding(String id) {
        return bindings.find(id).orElseThrow();
    }
}
