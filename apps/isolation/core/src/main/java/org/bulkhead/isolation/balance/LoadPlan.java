package org.bulkhead.isolation.balance;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import java.util.Optional;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;

/** The loads that the links are expected to have, while one round moves traffic between them. A stale one is NaN. */
final class LoadPlan {
    /** The new path must be this much less loaded than the old one. So no move can be undone by noise. */
    private static final double LEAST_GAIN = 0.03;
    /** Traffic is taken for this much more than was measured, or a lone transfer would flee from its own load. */
    private static final double MARGIN = 1.25;
    /** A link is left alone while it is this far below the busiest. */
    private static final double NEAR_PEAK = 0.7;
    /** Of the load of the link that it leaves, for traffic to count as heavy. */
    private static final double HEAVY_SHARE = 0.001;
    /** Diolkos's α. A link with less than this share of the peak counts as empty, and so is tried first. */
    private static final double EXPLORE_BELOW = 0.01;
    /** New connections are weighed as this many times the present load, which damps the weights. */
    private static final double EXPECTED_GROWTH = 2;
    /** A link costs its utilisation to this power. The busiest dominates, and one that all paths share cancels out. */
    private static final int POWER = 4;

    /** A path that carries some traffic clearly better, with the utilisations of the two busiest links. */
    @RequiredArgsConstructor
    static final class Gain {
        final int path;
        final double before;
        final double after;
    }

    final double[] kbps;
    private final double[] speeds;
    private final double busyKbps;
    private final double longerFrom;
    private double peak;

    /** Paths that are longer than the shortest are used to relieve a link from the utilisation {@code longerFrom}. */
    LoadPlan(LinkGraph graph, LinkForecasts forecasts, double busyKbps, double longerFrom) {
        this.busyKbps = busyKbps;
        this.longerFrom = longerFrom;
        kbps = graph.links.stream()
                .mapToDouble(link -> forecasts.expected(link.port))
                .toArray();
        speeds = graph.links.stream().mapToDouble(link -> link.kbps).toArray();
        findPeak();
    }

    boolean isBusy(int link) {
        return kbps[link] >= busyKbps;
    }

    boolean isKnown(PathChoices choices) {
        return IntStream.range(0, choices.paths.size())
                .flatMap(choices::linksOf)
                .noneMatch(link -> Double.isNaN(kbps[link]));
    }

    /** Only the links that the two paths do not share count. */
    Optional<Gain> betterPath(PathChoices choices, int present, double there, double back) {
        Gain best = null;
        for (int path = 0; path < choices.paths.size(); path++) {
            double before = Math.max(
                    relieved(choices.links[present], choices.links[path], there),
                    relieved(choices.linksBack[present], choices.linksBack[path], back));
            if (before == 0 || before < NEAR_PEAK * peak || before < longerFrom && !choices.isShortest[path]) {
                continue;
            }
            double after = Math.max(
                    burdened(choices.links[path], choices.links[present], there),
                    burdened(choices.linksBack[path], choices.linksBack[present], back));
            if (after <= (1 - LEAST_GAIN) * before && (best == null || after < best.after)) {
                best = new Gain(path, before, after);
            }
        }
        return Optional.ofNullable(best);
    }

    void move(PathChoices choices, int from, int to, double there, double back) {
        add(choices.links[from], -there);
        add(choices.linksBack[from], -back);
        add(choices.links[to], there);
        add(choices.linksBack[to], back);
        findPeak();
    }

    /** How many of some empty buckets each path should have, so that the connections to come even out the loads. */
    int[] weights(PathChoices choices, int buckets) {
        int[] open = openPaths(choices);
        double[] expected = IntStream.range(0, kbps.length)
                .mapToDouble(link -> utilisation(link) < EXPLORE_BELOW * peak ? 0 : kbps[link])
                .toArray();
        double quantum = EXPECTED_GROWTH
                * Math.max(
                        busyKbps,
                        IntStream.of(open)
                                .flatMap(choices::linksOf)
                                .mapToDouble(link -> kbps[link])
                                .max()
                                .orElseThrow())
                / buckets;
        int[] weights = new int[choices.paths.size()];
        for (int bucket = 0; bucket < buckets; bucket++) {
            double[] costs = IntStream.of(open)
                    .mapToDouble(path -> choices.linksOf(path)
                            .mapToDouble(link -> Math.pow((expected[link] + quantum) / speeds[link], POWER))
                            .sum())
                    .toArray();
            int cheapest = open[Doubles.indexOf(costs, Doubles.min(costs))];
            weights[cheapest]++;
            choices.linksOf(cheapest).forEach(link -> expected[link] += quantum);
        }
        return weights;
    }

    /** Of its busiest link. */
    double utilisation(PathChoices choices, int path) {
        return choices.linksOf(path).mapToDouble(this::utilisation).max().orElseThrow();
    }

    private int[] openPaths(PathChoices choices) {
        int[] shortest = IntStream.range(0, choices.paths.size())
                .filter(path -> choices.isShortest[path])
                .toArray();
        return IntStream.of(shortest).allMatch(path -> utilisation(choices, path) >= longerFrom)
                ? IntStream.range(0, choices.paths.size()).toArray()
                : shortest;
    }

    /** The highest utilisation among the busy links that this traffic would leave, and is heavy on. */
    private double relieved(int[] left, int[] kept, double rate) {
        double highest = 0;
        for (int link : left) {
            if (isBusy(link) && rate >= HEAVY_SHARE * kbps[link] && !Ints.contains(kept, link)) {
                highest = Math.max(highest, utilisation(link));
            }
        }
        return highest;
    }

    private double burdened(int[] joined, int[] kept, double rate) {
        double highest = 0;
        for (int link : joined) {
            if (!Ints.contains(kept, link)) {
                highest = Math.max(highest, (kbps[link] + MARGIN * rate) / speeds[link]);
            }
        }
        return highest;
    }

    private void add(int[] links, double rate) {
        for (int link : links) {
            kbps[link] += rate;
        }
    }

    private double utilisation(int link) {
        return kbps[link] / speeds[link];
    }

    private void findPeak() {
        peak = 0;
        for (int link = 0; link < kbps.length; link++) {
            peak = isBusy(link) ? Math.max(peak, utilisation(link)) : peak;
        }
    }
}
