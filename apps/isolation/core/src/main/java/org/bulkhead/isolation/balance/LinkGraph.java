package org.bulkhead.isolation.balance;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.routing.Demand;
import org.onlab.graph.AdjacencyListsGraph;
import org.onlab.graph.DefaultEdgeWeigher;
import org.onlab.graph.DijkstraGraphSearch;
import org.onlab.graph.Edge;
import org.onlab.graph.EdgeWeigher;
import org.onlab.graph.Graph;
import org.onlab.graph.Path;
import org.onlab.graph.ScalarWeight;
import org.onlab.graph.Weight;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.topology.DefaultTopologyVertex;
import org.onosproject.net.topology.TopologyVertex;

/** The directed links that routes may take, at one moment. */
@EqualsAndHashCode(onlyExplicitlyIncluded = true)
public final class LinkGraph {
    /** Each path of a split costs flows on its switches. */
    private static final int MAX_PATHS = 6;

    private static final int MAX_SEARCHES = 3 * MAX_PATHS;
    private static final int MAX_EXTRA_HOPS = 4;
    /** Each use makes a link this much dearer, so that the next search looks elsewhere. */
    private static final double PENALTY = 2;

    @RequiredArgsConstructor
    @EqualsAndHashCode(exclude = "kbps")
    public static final class TrunkLink implements Edge<TopologyVertex> {
        public final ConnectPoint port;
        public final ConnectPoint peer;
        public final double kbps;
        public final double metric;

        @Override
        public TopologyVertex src() {
            return new DefaultTopologyVertex(port.deviceId());
        }

        @Override
        public TopologyVertex dst() {
            return new DefaultTopologyVertex(peer.deviceId());
        }
    }

    @EqualsAndHashCode.Include
    final List<TrunkLink> links;

    private final Map<ConnectPoint, Integer> indexes = new HashMap<>();

    public LinkGraph(Collection<TrunkLink> unsorted) {
        links = ImmutableList.sortedCopyOf(Comparator.comparing(link -> link.port.toString()), unsorted);
        links.forEach(link -> indexes.put(link.port, indexes.size()));
    }

    /** -1 for a port without such a link. */
    int indexOf(ConnectPoint port) {
        return indexes.getOrDefault(port, -1);
    }

    boolean has(List<ConnectPoint> path) {
        return indexes.keySet().containsAll(path);
    }

    double lengthOf(List<ConnectPoint> path) {
        return path.stream()
                .mapToDouble(port -> links.get(indexOf(port)).metric)
                .sum();
    }

    /** Paths that meet no switch twice and share few links. The demand's usual one, or else a shortest one, is the first. */
    public List<List<ConnectPoint>> pathsFor(Demand demand) {
        Set<TopologyVertex> switches = links.stream()
                .flatMap(link -> Stream.of(link.src(), link.dst()))
                .collect(Collectors.toSet());
        List<TopologyVertex> ends =
                List.of(new DefaultTopologyVertex(demand.from), new DefaultTopologyVertex(demand.to));
        if (demand.from.equals(demand.to) || !switches.containsAll(ends) || !has(demand.usual)) {
            return List.of();
        }
        Graph<TopologyVertex, TrunkLink> graph = new AdjacencyListsGraph<>(switches, Set.copyOf(links));
        Multiset<ConnectPoint> uses = HashMultiset.create(demand.usual);
        List<List<ConnectPoint>> found = new ArrayList<>(demand.isTracked() ? List.of(demand.usual) : List.of());
        for (int search = 0; search < MAX_SEARCHES && found.size() < MAX_PATHS; search++) {
            for (Path<TopologyVertex, TrunkLink> cheapest : new DijkstraGraphSearch<TopologyVertex, TrunkLink>()
                    .search(graph, ends.get(0), ends.get(1), weigher(uses), 1)
                    .paths()) {
                List<ConnectPoint> path = List.copyOf(Lists.transform(cheapest.edges(), link -> link.port));
                uses.addAll(path);
                if (found.isEmpty()
                        || !found.contains(path) && path.size() <= found.get(0).size() + MAX_EXTRA_HOPS) {
                    found.add(path);
                }
            }
        }
        return List.copyOf(found);
    }

    private static EdgeWeigher<TopologyVertex, TrunkLink> weigher(Multiset<ConnectPoint> uses) {
        return new DefaultEdgeWeigher<>() {
            @Override
            public Weight weight(TrunkLink link) {
                // The port's hash breaks ties, so that every run finds the same paths.
                int tieBreaker = Hashing.murmur3_32()
                        .hashUnencodedChars(link.port.toString())
                        .asInt();
                return new ScalarWeight(
                        link.metric * Math.pow(PENALTY, uses.count(link.port)) * (1 + Math.scalb(tieBreaker, -44)));
            }
        };
    }
}
