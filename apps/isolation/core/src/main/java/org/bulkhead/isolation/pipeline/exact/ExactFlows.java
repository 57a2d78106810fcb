package org.bulkhead.isolation.pipeline.exact;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.pipeline.PathFlows;
import org.bulkhead.isolation.pipeline.QosMarking;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.southbound.api.FlowPriority;
import org.onlab.packet.VlanId;
import org.onosproject.net.flow.FlowRule;

/** Two flows for each hop: those of the way there, from the first switch on, and then those of the way back. */
final class ExactFlows extends PathFlows {
    final FiveTuple connection;
    final FlowPriority priority;
    /** The rules' hard timeout. */
    final int seconds;

    private final ExactPipeline pipeline;

    ExactFlows(
            ExactPipeline pipeline,
            FiveTuple connection,
            FlowPriority priority,
            Route route,
            QosMarking marking,
            int seconds,
            Map<Integer, Detours.Detour> detours) {
        super(route, marking, detours);
        this.pipeline = pipeline;
        this.connection = connection;
        this.priority = priority;
        this.seconds = seconds;
    }

    @Override
    public List<FlowRule> rules() {
        return pipeline.build(this);
    }

    @Override
    public PathFlows withDetours(Detours available) {
        Map<Integer, Detours.Detour> found = new HashMap<>();
        IntStream.range(0, 2 * firstReply())
                .filter(rule -> !isLast(rule))
                .forEach(rule ->
                        available.around(hop(rule), receiver(rule).port).ifPresent(detour -> found.put(rule, detour)));
        return new ExactFlows(pipeline, connection, priority, route, marking, seconds, found);
    }

    @Override
    public List<FlowRule> detourRules() {
        return detours.keySet().stream()
                .flatMap(rule -> detours.get(rule).hops.stream().map(hop -> pipeline.buildDetour(this, rule, hop)))
                .collect(Collectors.toList());
    }

    @Override
    public int firstReply() {
        return route.hops.size();
    }

    boolean isBack(int rule) {
        return rule >= firstReply();
    }

    Hop hop(int rule) {
        return isBack(rule) ? route.hops.get(2 * firstReply() - 1 - rule).reverse() : route.hops.get(rule);
    }

    Station sender(int rule) {
        return isBack(rule) ? route.to : route.from;
    }

    Station receiver(int rule) {
        return isBack(rule) ? route.from : route.to;
    }

    FiveTuple direction(int rule) {
        return isBack(rule) ? connection.reverse() : connection;
    }

    /** Tags exist only on access ports. Addresses are unique on the campus, so trunks need none. */
    VlanId vlan(int rule) {
        return isFirst(rule) ? sender(rule).vlan : VlanId.NONE;
    }

    boolean isFirst(int rule) {
        return rule % firstReply() == 0;
    }

    boolean isLast(int rule) {
        return isFirst(rule + 1);
    }
}
