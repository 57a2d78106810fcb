package org.bulkhead.isolation.balance;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onosproject.net.ConnectPoint;

/** The paths open to some traffic, as indexes into a graph's links. */
final class PathChoices {
    final List<List<ConnectPoint>> paths;
    final int[][] links;
    /** The opposite directions, where the answers take the same path. Else empty. */
    final int[][] linksBack;

    final boolean[] isShortest;

    PathChoices(LinkGraph graph, List<List<ConnectPoint>> paths, boolean bothWays) {
        this.paths = paths;
        links = paths.stream()
                .map(path -> path.stream().mapToInt(graph::indexOf).toArray())
                .toArray(int[][]::new);
        linksBack = Stream.of(links)
                .map(path -> bothWays
                        ? IntStream.of(path)
                                .map(link -> graph.indexOf(graph.links.get(link).peer))
                                .toArray()
                        : new int[0])
                .toArray(int[][]::new);
        double[] lengths = paths.stream().mapToDouble(graph::lengthOf).toArray();
        isShortest = new boolean[paths.size()];
        IntStream.range(0, paths.size()).forEach(path -> isShortest[path] = lengths[path] == Doubles.min(lengths));
    }

    IntStream linksOf(int path) {
        return IntStream.concat(IntStream.of(links[path]), IntStream.of(linksBack[path]));
    }
}
