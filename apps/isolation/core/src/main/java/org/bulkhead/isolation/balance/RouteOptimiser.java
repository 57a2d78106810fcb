package org.bulkhead.isolation.balance;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.LinkLoad;
import org.bulkhead.isolation.api.LoadSample;
import org.bulkhead.isolation.api.RouteMove;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.Split;
import org.bulkhead.net.api.FiveTuple;
import org.onosproject.net.ConnectPoint;

/**
 * Chooses routes from each snapshot's rates, live and in a replay. It moves the heaviest traffic off the busiest links while the gain is clear, and then shares out the empty buckets, which decide where new connections go.
 */
public final class RouteOptimiser {
    /** Below this utilisation, relief is not worth a longer path's delay and load. */
    public static final double LONGER_PATHS_FROM = 0.5;

    private static final long HOLD_MILLIS = 30_000;
    private static final int PASSES = 4;
    /** Of {@code balanceFromKbps}. Lighter traffic is never moved. */
    private static final double LEAST_RATE = 0.1;
    /** Each change of a group costs a snapshot of its counters, so the weights do not follow every wobble. */
    private static final int LEAST_REWEIGHTING = 3;

    private static final int MOVES_KEPT = 200;

    private final double longerFrom;
    private final LinkForecasts forecasts = new LinkForecasts();
    private final SplitChooser chooser = new SplitChooser();
    private final Map<Object, Long> movedAt = new HashMap<>();
    private final Queue<RouteMove> moves = EvictingQueue.create(MOVES_KEPT);

    public RouteOptimiser(double longerFrom) {
        this.longerFrom = longerFrom;
    }

    /** Takes the kbit/s of the trunks and of the tracked splits' buckets. What is left out is stale, and stays as it is. */
    public RoutingChanges step(
            RoutingState state, Map<ConnectPoint, Double> trunks, Map<Demand, double[]> buckets, long now) {
        forecasts.add(trunks, state.settings.routing, now);
        movedAt.values().removeIf(time -> now - time >= HOLD_MILLIS);
        return state.settings.routing == IsolationSettings.RoutingMode.STATIC
                ? new RoutingChanges()
                : new Round(state, now).run(buckets);
    }

    public LinkLoad loadOf(ConnectPoint port) {
        return forecasts.loadOf(port);
    }

    public List<LoadSample> historyOf(ConnectPoint port) {
        return forecasts.historyOf(port);
    }

    /** Newest first. */
    public List<RouteMove> moves() {
        return Lists.reverse(List.copyOf(moves));
    }

    private static String percent(double utilisation) {
        return new BigDecimal(100 * utilisation).round(new MathContext(2)).toPlainString() + "%";
    }

    /** A bucket or a connection. */
    @RequiredArgsConstructor
    private static final class Movable {
        final Object key;
        final PathChoices choices;
        final int first;
        final double kbps;
        final double kbpsBack;
        /** Null while it stays. */
        LoadPlan.Gain gain;

        int path() {
            return gain == null ? first : gain.path;
        }

        boolean hasMoved() {
            return path() != first;
        }

        String reason() {
            return "moved off a link that was forecast at " + percent(gain.before) + "; with it, this path comes to "
                    + percent(gain.after);
        }
    }

    private final class Round {
        final RoutingState state;
        final long now;
        final LoadPlan loads;
        final RoutingChanges changes = new RoutingChanges();
        final Map<Split, List<Movable>> buckets = new LinkedHashMap<>();
        final List<Movable> connections = new ArrayList<>();

        Round(RoutingState state, long now) {
            this.state = state;
            this.now = now;
            loads = new LoadPlan(state.graph, forecasts, state.settings.balanceFromKbps, longerFrom);
        }

        RoutingChanges run(Map<Demand, double[]> rates) {
            ListMultimap<Demand, HeavyConnection> heavy =
                    Multimaps.index(state.connections, each -> Demand.of(Demand.Kind.CONNECTIONS, each.route));
            Set<Split> earlier = Set.copyOf(state.splits);
            for (Split split : chooser.choose(state, loads, now)) {
                PathChoices choices = new PathChoices(state.graph, split.paths, !split.demand.isTracked());
                // A connection keeps its flows when its bucket changes, so those buckets always count as empty.
                double[] kbps = !split.demand.isTracked()
                        ? new double[Split.BUCKETS]
                        : earlier.contains(split) ? rates.get(split.demand) : null;
                if (kbps == null || !loads.isKnown(choices)) {
                    changes.splits.add(split);
                } else {
                    buckets.put(
                            split,
                            IntStream.range(0, Split.BUCKETS)
                                    .mapToObj(i -> new Movable(
                                            List.of(split.demand, i), choices, split.buckets.get(i), kbps[i], 0))
                                    .collect(Collectors.toList()));
                    heavy.get(split.demand).forEach(connection -> offer(connection, split));
                }
            }
            moveHeavyTraffic();
            buckets.forEach((split, all) -> changes.splits.add(reweigh(split, all)));
            for (Movable moved : Iterables.filter(connections, Movable::hasMoved)) {
                changes.connections.add(new RoutingChanges.ConnectionMove(
                        (FiveTuple) moved.key, moved.choices.paths.get(moved.path()), moved.reason()));
                record(moved.key.toString(), List.of(moved));
            }
            return changes;
        }

        private void offer(HeavyConnection heavy, Split split) {
            List<ConnectPoint> present = heavy.route.trunks();
            if (state.graph.has(present)) {
                PathChoices choices = new PathChoices(
                        state.graph,
                        Stream.concat(Stream.of(present), split.paths.stream())
                                .distinct()
                                .collect(Collectors.toList()),
                        true);
                if (loads.isKnown(choices)) {
                    connections.add(new Movable(heavy.connection, choices, 0, heavy.kbps, heavy.kbpsBack));
                }
            }
        }

        private void moveHeavyTraffic() {
            double[] before = loads.kbps.clone();
            List<Movable> heaviestFirst = Stream.concat(
                            connections.stream(), buckets.values().stream().flatMap(List::stream))
                    .filter(each -> each.kbps + each.kbpsBack >= LEAST_RATE * state.settings.balanceFromKbps
                            && !movedAt.containsKey(each.key))
                    .sorted(Comparator.comparingDouble(each -> -each.kbps - each.kbpsBack))
                    .collect(Collectors.toList());
            for (int pass = 0; pass < PASSES; pass++) {
                for (Movable each : heaviestFirst) {
                    loads.betterPath(each.choices, each.path(), each.kbps, each.kbpsBack)
                            .ifPresent(gain -> {
                                loads.move(each.choices, each.path(), gain.path, each.kbps, each.kbpsBack);
                                each.gain = gain;
                            });
                }
            }
            for (int link = 0; link < before.length; link++) {
                if (Math.abs(loads.kbps[link] - before[link]) > 0) {
                    forecasts.shift(state.graph.links.get(link).port, loads.kbps[link] - before[link]);
                }
            }
        }

        private Split reweigh(Split split, List<Movable> all) {
            Map<List<Integer>, List<Movable>> moved = all.stream()
                    .filter(Movable::hasMoved)
                    .collect(Collectors.groupingBy(each -> List.of(each.first, each.path())));
            moved.values()
                    .forEach(alike ->
                            record(alike.size() + " of " + Split.BUCKETS + " buckets of " + split.demand.kind, alike));
            List<Integer> paths = new ArrayList<>(Lists.transform(all, Movable::path));
            PathChoices choices = all.get(0).choices;
            int[] empty = IntStream.range(0, Split.BUCKETS)
                    .filter(bucket -> all.get(bucket).kbps == 0)
                    .toArray();
            int changed = empty.length == 0 ? 0 : share(paths, empty, loads.weights(choices, empty.length));
            if (moved.isEmpty() && changed < LEAST_REWEIGHTING) {
                return split;
            }
            String forecast = IntStream.range(0, choices.paths.size())
                    .mapToObj(path -> percent(loads.utilisation(choices, path)))
                    .collect(Collectors.joining(", "));
            return split.withBuckets(List.copyOf(paths))
                    .withReason("spread by the forecasts for the busiest link of each path: " + forecast);
        }

        /** Gives each path its number of the empty buckets, and returns how few had to change for that. */
        private int share(List<Integer> paths, int[] empty, int[] weights) {
            int[] surplus = IntStream.of(empty)
                    .filter(bucket -> --weights[paths.get(bucket)] < 0)
                    .toArray();
            int path = 0;
            for (int bucket : surplus) {
                while (weights[path] <= 0) {
                    path++;
                }
                weights[path]--;
                paths.set(bucket, path);
            }
            return surplus.length;
        }

        private void record(String traffic, List<Movable> alike) {
            alike.forEach(each -> movedAt.put(each.key, now));
            Movable one = alike.get(0);
            long kbps = Math.round(alike.stream()
                    .mapToDouble(each -> each.kbps + each.kbpsBack)
                    .sum());
            moves.add(new RouteMove(
                    now,
                    traffic,
                    kbps,
                    one.choices.paths.get(one.first),
                    one.choices.paths.get(one.path()),
                    one.reason()));
        }
    }
}
