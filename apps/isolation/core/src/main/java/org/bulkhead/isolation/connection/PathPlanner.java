package org.bulkhead.isolation.connection;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.pipeline.PathFlows;
import org.bulkhead.isolation.pipeline.Pipeline;
import org.bulkhead.isolation.pipeline.QosMarking;
import org.bulkhead.isolation.pipeline.QosPlanner;
import org.bulkhead.isolation.routing.FirewallTable;
import org.bulkhead.isolation.routing.Legs;
import org.bulkhead.isolation.routing.RouteSelector;
import org.bulkhead.isolation.routing.SplitTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onlab.packet.IpAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.flow.FlowRule;

/** Computes a connection's route and flows, or the reason why it can have none. It changes nothing. Trace shows its result. */
@RequiredArgsConstructor
public final class PathPlanner {

    private final EngineContext context;
    private final Topology topology;
    private final BindingTable bindings;
    private final FirewallTable firewalls;
    private final ConnectionTable table;
    private final FlowReconciler reconciler;
    private final RouteSelector selector;
    private final SplitTable splits;
    private final QosPlanner qos;
    private final Pipeline pipeline;

    /** A permitted connection that is not yet in the table. */
    public ConnectionEntry draft(Permit permit, long now) {
        // Hosts behind one router share its binding, but not its quota.
        IpAddress source = permit.connection.source;
        Object account = permit.client.sources.containsKey(source) ? permit.client.id : source;
        return new ConnectionEntry(
                permit.connection, pipeline.pathTypeFor(permit), permit.client.id, permit.server.id, account, now);
    }

    /** Whether the connection's rules still lead from one end to the other. */
    boolean isRouteIntact(ConnectionEntry entry) {
        Route route = entry.flows.route;
        return route.from.equals(binding(entry.client).station)
                && route.to.equals(binding(entry.server).station)
                && topology.isIntact(route)
                && keepsFirewall(entry);
    }

    public boolean keepsFlows(Policy policy, ConnectionEntry entry, Permit permit) {
        return permit.decision.until == entry.decision.until
                && qos.markingFor(policy, permit).equals(entry.flows.marking)
                && permit.tap == entry.flows.tap
                && permit.gateways.equals(entry.flows.route.gateways());
    }

    /** Whether neither a firewall nor a router is to see its packets. */
    public boolean isDirect(ConnectionEntry entry) {
        return entry.pathType != PathType.STEERED
                && context.policy()
                        .gatewaysBetween(entry.connection.source, entry.connection.destination)
                        .isEmpty();
    }

    boolean hasFirewall(IpAddress client) {
        return firewalls.of(client).isPresent();
    }

    boolean keepsFirewall(ConnectionEntry entry) {
        return entry.firewall.isEmpty() || entry.firewall.equals(firewalls.of(entry.connection.source));
    }

    boolean areEndsPresent(ConnectionEntry entry) {
        return bindings.isPresent(binding(entry.client)) && bindings.isPresent(binding(entry.server));
    }

    public PathPlan plan(ConnectionEntry entry, Permit permit, long now) {
        boolean stays =
                !entry.isDormant() && isRouteIntact(entry) && permit.gateways.equals(entry.flows.route.gateways());
        return plan(entry, permit, stays, now);
    }

    /** Whether its route may follow the load. A firewall's traffic and a QoS class keep to their shortest paths. */
    static boolean mayBeSpread(ConnectionEntry entry, QosMarking marking) {
        return entry.pathType == PathType.EXACT && !marking.hasClass();
    }

    PathPlan plan(ConnectionEntry entry, Permit permit, boolean keepsRoute, long now) {
        Station from = permit.client.station;
        Station to = permit.server.station;
        Optional<Route> route;
        if (permit.gateways.stream().anyMatch(gateway -> gateway.mac.isBroadcast())) {
            return PathPlan.obstructed(
                    permit, "the router between the two networks has not been heard, or is in quarantine");
        }
        if (keepsRoute) {
            route = Optional.of(entry.flows.route);
        } else if (entry.pathType == PathType.STEERED) {
            Optional<Firewall> firewall = firewalls.of(entry.connection.source);
            if (firewall.isEmpty()) {
                return PathPlan.obstructed(permit, firewalls.whyNone());
            }
            route = through(firewall.get(), from, to, entry);
        } else {
            FiveTuple key = entry.pathType == PathType.BYPASS ? entry.connection.fromAnyPort() : entry.connection;
            boolean spread = mayBeSpread(entry, qos.markingFor(context.policy(), permit));
            route = Legs.join(
                    from,
                    permit.gateways,
                    to,
                    (one, other) -> earlierLeg(entry, one, other)
                            .or(() -> steeredLeg(entry, one, other))
                            .or(() -> spread ? splits.choose(one, other, key) : Optional.empty())
                            .or(() -> selector.choose(topology, one, other, key)));
        }
        return route.map(found -> along(found, entry, permit, now))
                .orElseGet(() -> PathPlan.obstructed(permit, "no path leads from " + from.port + " to " + to.port));
    }

    private Optional<Route> through(Firewall firewall, Station from, Station to, ConnectionEntry entry) {
        BiFunction<Station, Station, Optional<Route>> leg = (one, other) ->
                earlierLeg(entry, one, other).or(() -> selector.choose(topology, one, other, entry.connection));
        return leg.apply(from, new Station(firewall.inside, VlanId.NONE, to.mac))
                .flatMap(before -> leg.apply(new Station(firewall.outside, VlanId.NONE, from.mac), to)
                        .map(after -> Route.through(before, firewall, after)));
    }

    private Optional<Route> earlierLeg(ConnectionEntry entry, Station from, Station to) {
        return Optional.ofNullable(entry.earlierInputs).flatMap(inputs -> topology.enteringBy(from, to, inputs));
    }

    /** Unless that is longer, a bypass shares the links of the steered path, so that no packet is caught in between. */
    private Optional<Route> steeredLeg(ConnectionEntry entry, Station from, Station to) {
        if (entry.pathType != PathType.BYPASS) {
            return Optional.empty();
        }
        return table.find(entry.connection.fromAnyPort())
                .filter(steered -> !steered.isDormant())
                .map(steered ->
                        steered.flows.route.hops.stream().map(hop -> hop.in).collect(Collectors.toSet()))
                .flatMap(inputs -> topology.enteringBy(from, to, inputs))
                .filter(shared -> selector.choose(topology, from, to, entry.connection)
                        .filter(direct -> direct.hops.size() < shared.hops.size())
                        .isEmpty());
    }

    PathPlan along(Route route, ConnectionEntry entry, Permit permit, long now) {
        PathFlows flows =
                pipeline.flowsFor(permit, entry.pathType, route, qos.markingFor(context.policy(), permit), now);
        List<FlowRule> rules = flows.rules();
        int quota = context.settings().connectionQuota;
        Optional<String> obstacle = entry.isDormant() && table.activeCount(entry.account) >= quota
                ? Optional.of("the device has used up its quota of " + quota + " connections")
                : reconciler.checkCapacity(rules, now);
        return new PathPlan(permit, obstacle, flows, rules);
    }

    private Binding binding(String id) {
        return bindings.find(id).orElseThrow();
    }
}
