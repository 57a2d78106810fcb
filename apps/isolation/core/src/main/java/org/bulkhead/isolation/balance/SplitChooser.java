package org.bulkhead.isolation.balance;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.Split;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Decides which demands are spread, and over which paths. */
final class SplitChooser {
    /** For one first switch. Each costs it a group, and its counters at every snapshot. */
    private static final int MAX_SPLITS = 128;

    private static final long QUIET_MILLIS = 600_000;

    private final Map<Demand, List<List<ConnectPoint>>> paths = new HashMap<>();
    private final Map<Demand, Long> lastNeeded = new HashMap<>();
    private LinkGraph graph;

    List<Split> choose(RoutingState state, LoadPlan loads, long now) {
        if (!state.graph.equals(graph)) {
            paths.clear();
        }
        graph = state.graph;
        Map<Demand, Split> present = Maps.uniqueIndex(state.splits, split -> split.demand);
        Set<Demand> demands = Sets.union(present.keySet(), state.demands);
        paths.keySet().retainAll(demands);
        lastNeeded.keySet().retainAll(present.keySet());
        boolean anyBusy = IntStream.range(0, graph.links.size()).anyMatch(loads::isBusy);
        List<Split> chosen = new ArrayList<>();
        Multiset<DeviceId> counts = HashMultiset.create();
        for (Demand demand : demands) {
            Split old = present.get(demand);
            if (old == null && (!anyBusy || counts.count(demand.from) >= MAX_SPLITS)
                    || pathsOf(demand).size() < 2) {
                continue;
            }
            Split next = Split.onFirstPath(demand, pathsOf(demand));
            PathChoices choices = new PathChoices(graph, next.paths, !demand.isTracked());
            // A new split must have a busy link to leave. For connections, that can be on any of its paths.
            boolean busy = IntStream.range(0, old == null && demand.isTracked() ? 1 : next.paths.size())
                    .flatMap(choices::linksOf)
                    .anyMatch(loads::isBusy);
            if (busy && state.demands.contains(demand) || old != null && !loads.isKnown(choices)) {
                lastNeeded.put(demand, now);
            }
            if (old == null ? busy : now - lastNeeded.computeIfAbsent(demand, any -> now) < QUIET_MILLIS) {
                chosen.add(next.hasPathsOf(old) ? old : next);
                counts.add(demand.from);
            }
        }
        return chosen;
    }

    private List<List<ConnectPoint>> pathsOf(Demand demand) {
        return paths.computeIfAbsent(demand, graph::pathsFor);
    }
}
