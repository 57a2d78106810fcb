package org.bulkhead.isolation.flows;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.TrackedPermit.Key;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.isolation.pipeline.QosMarking;
import org.bulkhead.isolation.pipeline.QosPlanner;
import org.bulkhead.isolation.pipeline.conntrack.ConntrackPipeline;
import org.bulkhead.isolation.pipeline.conntrack.TargetGroup;
import org.bulkhead.isolation.pipeline.conntrack.TargetGroupIndex;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.isolation.routing.LabelRouteSelector;
import org.bulkhead.isolation.routing.Legs;
import org.bulkhead.isolation.routing.SplitTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/**
 * Keeps the conntrack pipeline's flows in line with each device's permits. A permit that the pipeline cannot carry gets
 * none, so its first packets reach the controller and get exact flows.
 */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class TrackedPermits {
    private final EngineContext context;
    private final Topology topology;
    private final Detours detours;
    private final SplitTable splits;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final PermitIssuer issuer;
    private final HostLocator locator;
    private final QosPlanner qos;
    private final SharedFlowTable flows;
    private final TrackingSwitches switches;
    private final NeighbourPairs neighbours;

    private final Map<Key, TrackedPermit> permits = new HashMap<>();

    private final SetMultimap<String, TrackedPermit> byClient = HashMultimap.create();
    /** For each client, the addresses of its servers, found or not, and the ids of their bindings. */
    private final SetMultimap<String, Object> servers = HashMultimap.create();

    private final SetMultimap<Object, String> clients = HashMultimap.create();
    private final Map<String, Long> suspendedUntil = new HashMap<>();
    private final Set<String> changed = new LinkedHashSet<>();
    private TargetGroupIndex groups;

    /** The permit that covers a connection, if the switches have confirmed its flows. */
    public Optional<TrackedPermit> find(FiveTuple connection) {
        return findPlanned(connection).filter(this::isInForce);
    }

    /** The same, also while its flows are on their way. */
    public Optional<TrackedPermit> findPlanned(FiveTuple connection) {
        if (permits.isEmpty()) {
            return Optional.empty();
        }
        return groups().idOf(connection).stream()
                .mapToObj(group -> permits.get(new Key(connection.source, group)))
                .filter(Objects::nonNull)
                .findAny();
    }

    /** False also once it has been made anew. */
    public boolean isInForce(TrackedPermit tracked) {
        return permits.get(tracked.key) == tracked && flows.isInstalled(tracked.key);
    }

    /** Tells from now on whether the switches have answered for the flows that a grant needs. */
    public BooleanSupplier settlementOf(Grant grant) {
        List<Key> keys =
                permitsOf(grant.binding, grant.service).map(each -> each.key).collect(Collectors.toList());
        return () -> keys.stream().noneMatch(flows::isPending);
    }

    public boolean isTracking(DeviceId device) {
        return trackers().containsKey(device);
    }

    public List<FlowRule> rulesOf(TrackedPermit tracked, long now) {
        return flows.rules(tracked.key, now);
    }

    public Route routeInUse(TrackedPermit tracked) {
        return tracked.mayBeSpread ? splits.inUse(tracked.route) : tracked.route;
    }

    /** Of the permits whose counters have moved since then. */
    public Stream<Demand> demandsSince(long time) {
        return permits.values().stream()
                .filter(tracked -> tracked.mayBeSpread && lastActive(tracked) >= time)
                .flatMap(TrackedPermit::demands);
    }

    /** When its counter was last seen to move. */
    public long lastActive(TrackedPermit tracked) {
        return flows.lastActive(tracked.key);
    }

    /** When the counter of any of a device's permits was last seen to move, or 0. */
    public long lastActive(String client) {
        return permitsOf(client).mapToLong(this::lastActive).max().orElse(0);
    }

    /** Leaves a device to the exact pipeline for a while. */
    public void suspend(String binding, long until) {
        suspendedUntil.put(binding, until);
        changed.add(binding);
    }

    /** A binding has changed, so also those that use it as a server. */
    void invalidate(String binding) {
        changed.add(binding);
        changed.addAll(clients.get(binding));
        bindings.find(binding)
                .ifPresent(device -> device.addresses().forEach(address -> changed.addAll(clients.get(address))));
    }

    void invalidateAll() {
        changed.addAll(byClient.keySet());
        if (!trackers().isEmpty()) {
            bindings.all().forEach(device -> changed.add(device.id));
        }
    }

    void update(int limit, long now) {
        suspendedUntil.entrySet().removeIf(each -> {
            if (now >= each.getValue()) {
                changed.add(each.getKey());
            }
            return now >= each.getValue();
        });
        ImmutableList.copyOf(Iterables.limit(Iterables.consumingIterable(changed), limit))
                .forEach(client -> updateClient(client, now));
    }

    /** A grant has begun, changed or ended. The device's permits for other services stay as they are. */
    void updateService(String id, String service, long now) {
        if (trackers().isEmpty() && permits.isEmpty()) {
            return;
        }
        Set<TargetGroup> affected = new LinkedHashSet<>();
        context.policy().service(service).ifPresent(known -> affected.addAll(groups().of(known)));
        permitsOf(id, service).forEach(each -> affected.add(each.group));
        update(id, client -> affected, each -> affected.contains(each.group), now);
    }

    private void updateClient(String id, long now) {
        servers.removeAll(id).forEach(server -> clients.remove(server, id));
        update(id, client -> groupsOf(client, now), any -> true, now);
    }

    /** Makes the client's permits for some groups anew, and ends those of the outdated ones that it has not replaced. */
    private void update(
            String id, Function<Binding, Set<TargetGroup>> due, Predicate<TrackedPermit> isOutdated, long now) {
        List<TrackedPermit> outdated = permitsOf(id).filter(isOutdated).collect(Collectors.toList());
        Map<Station, TrackedPermit> byServer = new HashMap<>();
        outdated.forEach(each -> byServer.put(each.route.to, each));
        bindings.find(id)
                .filter(client -> canTrack(client) && !suspendedUntil.containsKey(id))
                // What it keeps in quarantine may be one port of a group of targets.
                .filter(client -> !evaluator.isInQuarantine(client))
                .ifPresent(client -> {
                    for (TargetGroup group : due.apply(client)) {
                        client.addresses().stream()
                                .filter(source -> source.version() == group.version())
                                .flatMap(source -> permit(client, group.firstFrom(source), now).stream())
                                .forEach(permit -> install(
                                        permit, group, Optional.ofNullable(byServer.get(permit.server.station)), now));
                    }
                });
        for (TrackedPermit ended : outdated) {
            if (permits.remove(ended.key, ended)) {
                byClient.remove(id, ended);
                neighbours.release(ended.neighbours);
                flows.remove(ended.key, now);
            }
        }
    }

    private Stream<TrackedPermit> permitsOf(String client) {
        return byClient.get(client).stream();
    }

    private Stream<TrackedPermit> permitsOf(String client, String service) {
        return permitsOf(client)
                .filter(each -> each.permit.decision.service.orElseThrow().equals(service));
    }

    private Set<TargetGroup> groupsOf(Binding client, long now) {
        return evaluator
                .entitlements(context.policy(), client, now)
                .flatMap(service -> groups().of(service).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private TargetGroupIndex groups() {
        if (groups == null || groups.policy != context.policy()) {
            groups = new TargetGroupIndex(context.policy());
        }
        return groups;
    }

    private Optional<Permit> permit(Binding client, FiveTuple target, long now) {
        Policy policy = context.policy();
        dependOn(client, policy.nextHop(target.destination));
        Optional<Binding> server = bindings.deviceFor(policy, target.destination);
        if (server.isEmpty()) {
            locator.seek(target.destination, now);
            return Optional.empty();
        }
        dependOn(client, server.get().id);
        for (IpAddress gateway : policy.gatewaysBetween(target.source, target.destination)) {
            dependOn(client, gateway);
            bindings.holderOf(gateway)
                    .ifPresentOrElse(router -> dependOn(client, router.id), () -> locator.seek(gateway, now));
        }
        return server.filter(device -> device != client && canTrack(device))
                .flatMap(device -> issuer.renew(policy, target, client.id, device.id, now))
                .filter(permit ->
                        permit.decision.decidedBy.isPresent() && permit.decision.inspection == Inspection.NONE)
                .filter(permit -> permit.gateways.stream()
                        .allMatch(gateway ->
                                bindings.at(gateway).filter(this::canTrack).isPresent()));
    }

    /** An earlier permit between the same stations lends its routes while there are no others. */
    private void install(Permit permit, TargetGroup group, Optional<TrackedPermit> earlier, long now) {
        Key key = new Key(permit.connection.source, group.id);
        Station client = permit.client.station;
        Station server = permit.server.station;

        Optional<Route> there = route(client, permit.gateways, server, earlier.map(each -> each.route));
        Optional<Route> back =
                route(server, Lists.reverse(permit.gateways), client, earlier.map(each -> each.routeBack));
        if (there.isEmpty() || back.isEmpty()) {
            return;
        }
        QosMarking marking = qos.markingFor(context.policy(), permit);
        flows.set(
                key,
                new ConntrackPipeline(trackers()::get, detours, splits)
                        .flowsFor(permit, group, there.get(), back.get(), marking),
                now);
        // It may be that of another device, from which this one has taken the address over.
        Optional<TrackedPermit> replaced = Optional.ofNullable(permits.get(key));
        replaced.ifPresent(old -> byClient.remove(old.permit.client.id, old));
        List<NeighbourPairs.Pair> pairs =
                neighbours.acquire(permit, replaced.map(old -> old.neighbours).orElse(List.of()));
        TrackedPermit tracked =
                new TrackedPermit(key, group, permit, there.get(), back.get(), !marking.hasClass(), pairs, now);
        permits.put(key, tracked);
        byClient.put(permit.client.id, tracked);
    }

    private Optional<Route> route(Station from, List<Station> gateways, Station to, Optional<Route> earlier) {
        return Legs.join(
                from,
                gateways,
                to,
                (one, other) -> LabelRouteSelector.choose(topology, one, other, earlier.orElse(null)));
    }

    private boolean canTrack(Binding device) {
        return isTracking(device.station.port.deviceId()) && bindings.isPresent(device);
    }

    private Map<DeviceId, SwitchExtensions> trackers() {
        return context.settings().pipeline == IsolationSettings.PipelineType.CONNTRACK
                ? switches.confirmed()
                : Map.of();
    }

    private void dependOn(Binding client, Object server) {
        servers.put(client.id, server);
        clients.put(server, client.id);
    }
}
