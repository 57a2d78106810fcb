package org.bulkhead.isolation.flows;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.AccessLevel;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.pipeline.FlowPlan;
import org.bulkhead.isolation.pipeline.NeighbourFlows;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.isolation.routing.LabelRouteSelector;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;

/**
 * Keeps flows for ARP and neighbour discovery between the devices that have a live connection or a tracked permit, so
 * that those go on without the controller.
 */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class NeighbourPairs {
    /** Two devices, each with the address that the other asks for. The lower address is the first. */
    @RequiredArgsConstructor(access = AccessLevel.PRIVATE)
    @EqualsAndHashCode(onlyExplicitlyIncluded = true)
    public static final class Pair {
        @EqualsAndHashCode.Include
        private final List<String> devices;

        @EqualsAndHashCode.Include
        private final List<IpAddress> addresses;

        private final Route[] routes = new Route[2];
        private int users;
        private long until;
    }

    private final EngineContext context;
    private final Topology topology;
    private final Detours detours;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final SharedFlowTable flows;
    private final Map<Pair, Pair> pairs = new HashMap<>();
    private final SetMultimap<String, Pair> byDevice = HashMultimap.create();
    private final Set<Pair> changed = new LinkedHashSet<>();

    /** The pairs that the permit's two ends need, in place of the earlier ones. The caller must release them. */
    public List<Pair> acquire(Permit permit, List<Pair> earlier) {
        return acquire(permit.client, permit.server, permit.connection, permit.decision.until, earlier);
    }

    List<Pair> acquire(Binding client, Binding server, FiveTuple connection, long until, List<Pair> earlier) {
        List<Pair> needed = new ArrayList<>(1);
        addPairs(needed, client, connection.source, connection.destination);
        addPairs(needed, server, connection.destination, connection.source);
        release(earlier);
        for (Pair pair : needed) {
            if (pair.users++ == 0 || pair.until < until) {
                pair.until = until;
                changed.add(pair);
            }
        }
        return List.copyOf(needed);
    }

    public void release(List<Pair> released) {
        for (Pair pair : released) {
            if (--pair.users == 0) {
                changed.add(pair);
            }
        }
    }

    /** Whether there are flows, or are to be, for the device's messages about its address to that peer. */
    public boolean joins(Binding device, IpAddress own, Binding peer, IpAddress far) {
        return pairs.containsKey(key(device, own, peer, far));
    }

    void invalidate(String binding) {
        changed.addAll(byDevice.get(binding));
    }

    void invalidateAll() {
        changed.addAll(pairs.keySet());
    }

    void update(int limit, long now) {
        for (Pair pair : ImmutableList.copyOf(Iterables.limit(Iterables.consumingIterable(changed), limit))) {
            if (pair.users == 0) {
                pairs.remove(pair);
                pair.devices.forEach(device -> byDevice.remove(device, pair));
            }
            FlowPlan plan = new FlowPlan();
            if (pair.users > 0 && addDirection(plan, pair, 0) && addDirection(plan, pair, 1)) {
                flows.set(pair, plan, now);
            } else {
                flows.remove(pair, now);
            }
        }
    }

    /** For an address behind a router this adds nothing, since the other end's pair includes that router. */
    private void addPairs(List<Pair> needed, Binding device, IpAddress own, IpAddress far) {
        if (!device.sources.containsKey(own)) {
            return;
        }
        for (IpAddress target : nextHops(device, own, far)) {
            bindings.holderOf(target)
                    .filter(peer -> peer != device)
                    .map(peer -> enter(key(device, own, peer, target)))
                    .filter(pair -> !needed.contains(pair))
                    .ifPresent(needed::add);
        }
    }

    /** The addresses that the device may ask for: its gateways, or else the far end itself. */
    private List<IpAddress> nextHops(Binding device, IpAddress own, IpAddress far) {
        Policy policy = context.policy();
        List<IpAddress> gateways = policy.routers.stream()
                .filter(router -> evaluator.goesThrough(policy, router, device, far))
                .flatMap(router -> router.addresses.stream())
                .filter(address -> address.version() == own.version()
                        && policy.networkOf(address).equals(policy.networkOf(own)))
                .collect(Collectors.toList());
        return gateways.isEmpty() ? List.of(policy.nextHop(far)) : gateways;
    }

    private static Pair key(Binding device, IpAddress own, Binding peer, IpAddress far) {
        return own.compareTo(far) < 0
                ? new Pair(List.of(device.id, peer.id), List.of(own, far))
                : new Pair(List.of(peer.id, device.id), List.of(far, own));
    }

    private Pair enter(Pair key) {
        return pairs.computeIfAbsent(key, pair -> {
            pair.devices.forEach(device -> byDevice.put(device, pair));
            return pair;
        });
    }

    private boolean addDirection(FlowPlan plan, Pair pair, int sender) {
        int receiver = 1 - sender;
        pair.routes[sender] = station(pair, sender)
                .flatMap(from -> station(pair, receiver)
                        .flatMap(to -> LabelRouteSelector.choose(topology, from, to, pair.routes[sender])))
                .orElse(null);
        if (pair.routes[sender] != null) {
            NeighbourFlows.add(
                    plan,
                    detours,
                    pair.routes[sender],
                    pair.addresses.get(sender),
                    pair.addresses.get(receiver),
                    pair.until);
        }
        return pair.routes[sender] != null;
    }

    private Optional<Station> station(Pair pair, int end) {
        return bindings.holderOf(pair.addresses.get(end))
                .filter(device -> device.id.equals(pair.devices.get(end))
                        && bindings.isPresent(device)
                        && !evaluator.isInQuarantine(device))
                .map(device -> device.station);
    }
}
