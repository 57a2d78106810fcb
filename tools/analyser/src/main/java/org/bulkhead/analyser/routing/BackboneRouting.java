package org.bulkhead.analyser.routing;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.balance.LinkGraph;
import org.bulkhead.isolation.balance.RouteOptimiser;
import org.bulkhead.isolation.balance.RoutingState;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.Split;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Stands in for the switches. It carries each matrix on the present routes, and gives isolation's optimiser the rates. */
final class BackboneRouting {
    private final Backbone backbone;
    private final LinkGraph graph;
    private final IsolationSettings settings;
    /** Longer paths are always open, as on a busy network. Recorded backbones are mostly idle. */
    private final RouteOptimiser optimiser = new RouteOptimiser(0);
    /** Each with its place in a matrix. */
    private final Map<Demand, Integer> demands = new LinkedHashMap<>();

    private Map<Demand, Split> splits = Map.of();

    /** Buckets that have changed their path. */
    int moves;

    BackboneRouting(Backbone backbone, IsolationSettings.RoutingMode mode) {
        this.backbone = backbone;
        graph = backbone.graph();
        settings = new IsolationSettings(Map.of("routing", mode.toString(), "balanceFromKbps", "1"));
        for (int pair = 0; pair < backbone.nodes * backbone.nodes; pair++) {
            DeviceId from = Backbone.device(pair / backbone.nodes);
            DeviceId to = Backbone.device(pair % backbone.nodes);
            if (!from.equals(to)) {
                List<ConnectPoint> shortest = graph.pathsFor(new Demand(Demand.Kind.CONNECTIONS, from, to, List.of()))
                        .get(0);
                demands.put(new Demand(Demand.Kind.REQUESTS, from, to, shortest), pair);
            }
        }
    }

    /** Returns each link's load. A demand falls evenly into its buckets, as many small connections do. */
    double[] carry(double[] matrix, long now) {
        double[] loads = new double[backbone.links.size()];
        Map<Demand, double[]> buckets = new HashMap<>();
        demands.forEach((demand, pair) -> {
            Split split = splits.getOrDefault(demand, Split.onFirstPath(demand, List.of(demand.usual)));
            double each = matrix[pair] / Split.BUCKETS;
            buckets.put(
                    demand,
                    DoubleStream.generate(() -> each).limit(Split.BUCKETS).toArray());
            split.buckets.forEach(path -> split.paths
                    .get(path)
                    .forEach(port -> loads[(int) port.port().toLong()] += each));
        });
        Map<ConnectPoint, Double> trunks =
                backbone.links.stream().collect(Collectors.toMap(Backbone.Link::port, link -> loads[link.index]));
        RoutingState state = new RoutingState(
                settings, trunks.keySet(), graph, demands.keySet(), List.copyOf(splits.values()), List.of());
        List<Split> next = optimiser.step(state, trunks, buckets, now).splits;
        for (Split split : Iterables.filter(next, each -> splits.containsKey(each.demand))) {
            List<Integer> before = splits.get(split.demand).buckets;
            moves += (int) IntStream.range(0, Split.BUCKETS)
                    .filter(i -> !before.get(i).equals(split.buckets.get(i)))
                    .count();
        }
        splits = Maps.uniqueIndex(next, split -> split.demand);
        return loads;
    }
}
