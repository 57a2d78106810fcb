package org.bulkhead.isolation.routing;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multisets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.net.api.FiveTuple;

/** The splits in force. One whose paths no longer all work is passed over, which leaves the shortest path. */
public final class SplitTable {
    private final Topology topology;
    private final Repository<Split> records;
    private final Map<Demand, Split> splits = new HashMap<>();
    /** Those whose first switch has their group. */
    private final Set<Demand> confirmed = new HashSet<>();

    private final Set<Demand> asked = new HashSet<>();

    public SplitTable(Topology topology, Repository<Split> records) {
        this.topology = topology;
        this.records = records;
        records.load().forEach(split -> splits.put(split.demand, split));
    }

    public List<Split> all() {
        return List.copyOf(splits.values());
    }

    /** Replaces them all. Returns whether tracked permits need other flows. */
    public boolean set(Collection<Split> next) {
        Map<Demand, Split> byDemand = Maps.uniqueIndex(next, split -> split.demand);
        boolean changed = false;
        for (Split old : splits.values()) {
            if (old.demand.isTracked() && !old.hasPathsOf(byDemand.get(old.demand))) {
                records.delete(old);
                changed |= confirmed.remove(old.demand);
            }
        }
        next.stream()
                .filter(split -> split.demand.isTracked() && !split.hasPathsOf(splits.get(split.demand)))
                .forEach(records::save);
        splits.clear();
        splits.putAll(byDemand);
        return changed;
    }

    /** Returns whether that is news. */
    public boolean setConfirmed(Split split, boolean present) {
        return split.hasPathsOf(splits.get(split.demand))
                && (present ? confirmed.add(split.demand) : confirmed.remove(split.demand));
    }

    /** The split that tracked traffic takes in place of this route. */
    public Optional<Split> find(Demand.Kind kind, Route leg) {
        return confirmed.isEmpty()
                ? Optional.empty()
                : Optional.of(Demand.of(kind, leg))
                        .filter(confirmed::contains)
                        .map(splits::get)
                        .filter(split -> routesOf(split, leg).size() == split.paths.size());
    }

    /** Those of its paths that work, between the route's two stations. */
    public List<Route> routesOf(Split split, Route leg) {
        return split.paths.stream()
                .flatMap(path -> topology.follow(leg.from, leg.to, path).stream())
                .collect(Collectors.toList());
    }

    /** The route of a new connection with flows of its own, if its demand is spread. */
    public Optional<Route> choose(Station from, Station to, FiveTuple connection) {
        Demand demand = new Demand(Demand.Kind.CONNECTIONS, from.port.deviceId(), to.port.deviceId(), List.of());
        asked.add(demand);
        return Optional.ofNullable(splits.get(demand))
                .flatMap(split -> topology.follow(
                                from,
                                to,
                                split.paths.get(
                                        split.buckets.get(Math.floorMod(connection.stableHash(), Split.BUCKETS))))
                        .map(route -> route.explained(split.reason, List.of())));
    }

    /** The demands that {@link #choose} has met since the last call. */
    public Set<Demand> takeAsked() {
        return ImmutableSet.copyOf(Iterables.consumingIterable(asked));
    }

    /** Where a tracked permit's requests go: the path with the most buckets, and the others that have some. */
    public Route inUse(Route usual) {
        List<List<Route>> byLeg = new ArrayList<>();
        String reason = null;
        for (Route leg : usual.legs()) {
            Optional<Split> split = find(Demand.Kind.REQUESTS, leg);
            byLeg.add(split.map(found -> byWeight(found, leg)).orElse(List.of(leg)));
            reason = split.map(found -> found.reason).orElse(reason);
        }
        if (reason == null) {
            return usual;
        }
        List<Route> routes = Lists.transform(Lists.cartesianProduct(byLeg), Route::of);
        return routes.get(0).explained(reason, routes.subList(1, routes.size()));
    }

    private List<Route> byWeight(Split split, Route leg) {
        return Multisets.copyHighestCountFirst(ImmutableMultiset.copyOf(split.buckets)).elementSet().stream()
                .map(routesOf(split, leg)::get)
                .collect(Collectors.toList());
    }
}
