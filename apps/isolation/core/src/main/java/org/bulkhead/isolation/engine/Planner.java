package org.bulkhead.isolation.engine;

import java.util.List;
import java.util.Optional;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.access.Judge;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.identity.Bindings;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.model.Trace;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.path.Fabric;
import org.bulkhead.isolation.path.PathRules;
import org.bulkhead.isolation.path.RouteChooser;
import org.bulkhead.isolation.policy.Place;
import org.bulkhead.isolation.policy.Policy;
import org.onlab.packet.IpAddress;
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

    /** A connection between two devices, not yet entered in the table. */
    Tracked draft(Connection connection, Binding client, Binding server, long now) {
        // Hosts behind one router share its binding, but not its quota.
        Object account = client.sources.containsKey(connection.source) ? client.id : connection.source;
        return new Tracked(connection, client.id, server.id, account, now);
    }

    /** The verdict, if the connection is allowed and both its ends are still the devices that they were. */
    Optional<Verdict> review(Policy policy, Tracked tracked, long now) {
        Connection connection = tracked.connection;
        if (!speaksFor(policy, tracked.client, connection.source)
                || !speaksFor(policy, tracked.server, connection.destination)) {
            return Optional.empty();
        }
        return Optional.of(judge.judge(policy, connection, now)).filter(Verdict::allows);
    }

    /** Whether the connection's rules still lead from one end to the other. */
    boolean isOnCourse(Tracked tracked) {
        return tracked.route.from.equals(binding(tracked.client).station)
                && tracked.route.to.equals(binding(tracked.server).station)
                && fabric.isIntact(tracked.route.hops);
    }

    boolean areEndsPresent(Tracked tracked) {
        return bindings.isPresent(binding(tracked.client)) && bindings.isPresent(binding(tracked.server));
    }

    Trace plan(Tracked tracked, Verdict verdict, long now) {
        Station from = binding(tracked.client).station;
        Station to = binding(tracked.server).station;
        Optional<Route> route = !tracked.isDormant() && isOnCourse(tracked)
                ? Optional.of(tracked.route)
                : chooser.choose(fabric, from, to, tracked.connection);
        if (route.isEmpty()) {
            return obstructed(tracked.connection, verdict, "no path leads from " + from.port + " to " + to.port);
        }
        List<FlowRule> rules =
                pathRules.of(tracked.connection, route.get(), PathRules.secondsUntil(verdict.until, now));
        int quota = context.settings().connectionQuota;
        Optional<String> obstacle = tracked.isDormant() && table.activeCount(tracked.account) >= quota
                ? Optional.of("the device has used up its quota of " + quota + " connections")
                : installer.lackOfRoom(rules, now);
        return new Trace(tracked.connection, verdict, obstacle, route, rules);
    }

    Trace trace(Connection connection, long now) {
        Verdict verdict = judge.judge(context.policy(), connection, now);
        if (!verdict.allows()) {
            return new Trace(connection, verdict, Optional.empty(), Optional.empty(), List.of());
        }
        Optional<Binding> client = parts.deviceFor(connection.source);
        Optional<Binding> server = parts.deviceFor(connection.destination);
        if (client.isEmpty() || server.isEmpty()) {
            IpAddress missing = client.isEmpty() ? connection.source : connection.destination;
            return obstructed(connection, verdict, "no device has been heard for " + missing);
        }
        return plan(
                table.find(connection).orElseGet(() -> draft(connection, client.get(), server.get(), now)),
                verdict,
                now);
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

    private static Trace obstructed(Connection connection, Verdict verdict, String obstacle) {
        return new Trace(connection, verdict, Optional.of(obstacle), Optional.empty(), List.of());
    }
}
