package org.bulkhead.analyser.routing;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.google.common.primitives.Doubles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.analyser.trace.TextFile;
import org.bulkhead.isolation.balance.LinkGraph;
import org.bulkhead.runtime.api.ApiException;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Nodes, numbered from 0, and the directed links between them. Each node can reach each other. */
final class Backbone {
    private static final int MAX_NODES = 40;
    private static final int MAX_LINKS = 400;

    final int nodes;
    final List<Link> links;

    @RequiredArgsConstructor
    static final class Link {
        final int index;
        final int from;
        final int to;
        final double metric;
        final double kbps;

        /** Its number is the link's index. */
        ConnectPoint port() {
            return new ConnectPoint(device(from), PortNumber.portNumber(index));
        }
    }

    Backbone(List<Link> links) {
        this.links = links;
        nodes = links.stream()
                        .mapToInt(link -> Math.max(link.from, link.to))
                        .max()
                        .orElse(0)
                + 1;
    }

    /** Each link is a line with its index, its two nodes, its metric and its kbit/s. Titles may come first. */
    static Backbone read(Path file) {
        List<Link> links = new ArrayList<>();
        int[] stated = {-1};
        TextFile.read(file, words -> {
            if (links.isEmpty() && Doubles.tryParse(words.get(0)) == null) {
                stated[0] = words.contains("Edge_num:") ? (int) TextFile.number(Iterables.getLast(words)) : stated[0];
                return;
            }
            checkArgument(
                    words.size() == 5,
                    "%s values, where a link has 5: index, source, destination, metric and kbit/s",
                    words.size());
            checkArgument(links.size() < MAX_LINKS, "more than the limit of %s links", MAX_LINKS);
            Link link = new Link(
                    links.size(),
                    node(words.get(1)),
                    node(words.get(2)),
                    TextFile.number(words.get(3)),
                    TextFile.number(words.get(4)));
            checkArgument(
                    link.from != link.to && link.metric > 0 && link.kbps > 0,
                    "a link needs two nodes, and a metric and a capacity above 0");
            links.add(link);
        });
        if (links.isEmpty() || stated[0] >= 0 && stated[0] != links.size()) {
            throw ApiException.invalid(
                    file.toString(),
                    "it has " + links.size() + " links" + (stated[0] < 0 ? "" : ", and its title says " + stated[0]));
        }
        Backbone backbone = new Backbone(links);
        MutableGraph<Integer> joined = GraphBuilder.directed().build();
        IntStream.range(0, backbone.nodes).forEach(joined::addNode);
        links.forEach(link -> joined.putEdge(link.from, link.to));
        for (int from : joined.nodes()) {
            for (int cutOff : Sets.difference(joined.nodes(), Graphs.reachableNodes(joined, from))) {
                throw ApiException.invalid(
                        file.toString(),
                        "no path leads from node " + from + " to node " + cutOff
                                + "; nodes count from 0, and each direction is a link");
            }
        }
        return backbone;
    }

    static DeviceId device(int node) {
        return DeviceId.deviceId("node:" + node);
    }

    LinkGraph graph() {
        return new LinkGraph(Lists.transform(
                links,
                link -> new LinkGraph.TrunkLink(
                        link.port(), new ConnectPoint(device(link.to), PortNumber.ANY), link.kbps, link.metric)));
    }

    /** The highest share of its capacity that any link carries. */
    double peak(double[] loads) {
        return links.stream()
                .mapToDouble(link -> loads[link.index] / link.kbps)
                .max()
                .orElseThrow();
    }

    private static int node(String word) {
        double number = TextFile.number(word);
        checkArgument(
                number < MAX_NODES && number == Math.rint(number),
                "%s is not a node from 0 to %s",
                word,
                MAX_NODES - 1);
        return (int) number;
    }
}
