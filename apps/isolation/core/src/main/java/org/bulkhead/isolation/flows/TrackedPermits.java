package org.bulkhead.isolation.flows;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.isolation.pipeline.FlowPlan;
import org.bulkhead.isolation.pipeline.QosPlanner;
import org.bulkhead.isolation.pipeline.conntrack.ConntrackPipeline;
import org.bulkhead.isolation.routing.LabelRouteSelector;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.DhcpMessage;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onosproject.net.flow.FlowRule;

/**
 * Keeps the conntrack pipeline's flows in line with each device's permits. A permit that the pipeline cannot carry gets
 * none, so its first packets reach the controller and get exact flows.
 */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class TrackedPermits {
    private final EngineContext context;
    private final Topology topology;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final PermitIssuer issuer;
    private final HostLocator locator;
    private final QosPlanner qos;
    private final SharedFlowTable flows;
    private final TrackingSwitches switches;
    private final NeighbourPairs neighbours;

    /** By their 5-tuple with any client port. */
    private final Map<FiveTuple, TrackedPermit> permits = new HashMap<>();

    private final SetMultimap<String, FiveTuple> byClient = HashMultimap.create();
    /** For each client, the addresses of its servers, found or not, and the ids of their bindings. */
    private final SetMultimap<String, Object> servers = HashMultimap.create();

    private final SetMultimap<Object, String> clients = HashMultimap.create();
    private final Map<String, Long> suspendedUntil = new HashMap<>();
    private final Set<String> changed = new LinkedHashSet<>();

    /** The permit that covers a connection, if the switches have confirmed its flows. */
    public Optional<TrackedPermit> find(FiveTuple connection) {
        if (permits.isEmpty()) {
            return Optional.empty();
        }
        FiveTuple key = connection.fromAnyPort();
        return Optional.ofNullable(permits.get(key)).filter(any -> flows.isInstalled(key));
    }

    public List<FlowRule> rulesOf(TrackedPermit tracked, long now) {
        return flows.rules(tracked.permit.connection, now);
    }

    /** When its counter was last seen to move. */
    public long lastActive(TrackedPermit tracked) {
        return flows.lastActive(tracked.permit.connection);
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
        if (!switches.isEmpty()) {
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

    void updateClient(String id, long now) {
        servers.removeAll(id).forEach(server -> clients.remove(server, id));
        Set<FiveTuple> ended = new HashSet<>(byClient.removeAll(id));
        Optional<Binding> client =
                bindings.find(id).filter(this::canTrack).filter(device -> !suspendedUntil.containsKey(id));
        for (FiveTuple target : client.map(device -> targets(device, now)).orElse(Set.of())) {
            if (permit(client.orElseThrow(), target, now)
                    .filter(permit -> install(permit, now))
                    .isPresent()) {
                byClient.put(id, target);
                ended.remove(target);
            }
        }
        for (FiveTuple target : ended) {
            // Another device may have taken the address over, and its flows with it.
            if (permits.containsKey(target)
                    && permits.get(target).permit.client.id.equals(id)) {
                neighbours.release(permits.remove(target).neighbours);
                flows.remove(target);
            }
        }
    }

    private Set<FiveTuple> targets(Binding client, long now) {
        return evaluator
                .entitlements(context.policy(), client, now)
                .filter(NetworkService::hasFewTargets)
                .flatMap(service ->
                        client.addresses().stream().flatMap(address -> service.targetsFrom(address).stream()))
                .filter(target -> target.protocol != Protocol.UDP || !DhcpMessage.isPort(target.destinationPort))
                .collect(Collectors.toCollection(LinkedHashSet::new));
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
        return server.filter(device -> device != client && canTrack(device))
                .flatMap(device -> issuer.renew(policy, target, client.id, device.id, now))
                .filter(permit -> permit.decision.decidedBy.isPresent()
                        && permit.decision.inspection == Inspection.NONE
                        && permit.qosClass.isEmpty());
    }

    private boolean install(Permit permit, long now) {
        Station client = permit.client.station;
        Station server = permit.server.station;
        Optional<TrackedPermit> earlier = Optional.ofNullable(permits.get(permit.connection));
        Optional<Route> there = LabelRouteSelector.choose(
                topology, client, server, earlier.map(each -> each.route).orElse(null));
        Optional<Route> back = LabelRouteSelector.choose(
                topology, server, client, earlier.map(each -> each.routeBack).orElse(null));
        if (there.isEmpty() || back.isEmpty()) {
            return false;
        }
        FlowPlan plan = ConntrackPipeline.flowsFor(
                permit,
                there.get(),
                back.get(),
                switches.of(client.port.deviceId()),
                switches.of(server.port.deviceId()),
                qos.markingFor(context.policy(), permit));
        flows.set(permit.connection, plan, now);
        List<NeighbourPairs.Pair> pairs =
                neighbours.acquire(permit, earlier.map(each -> each.neighbours).orElse(List.of()));
        permits.put(permit.connection, new TrackedPermit(permit, there.get(), back.get(), pairs));
        return true;
    }

    private boolean canTrack(Binding device) {
        return switches.of(device.station.port.deviceId()) != null && bindings.isPresent(device);
    }

    private void dependOn(Binding client, Object server) {
        servers.put(client.id, server);
        clients.put(server, client.id);
    }
}
