package org.bulkhead.isolation.pipeline.exact;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.isolation.access.Permit;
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
    private final FlowPriority priority;
    /** The rules' hard timeout. */
    final int seconds;

    private final ExactPipeline pipeline;

    ExactFlows(
            ExactPipeline pipeline,
            FiveTuple connection,
            FlowPriority priority,
            Route route,
            QosMarking marking,
            Permit.Tap tap,
            int seconds,
            Map<Integer, Detours.Detour> detours) {
        super(route, marking, tap, detours);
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
        return new ExactFlows(pipeline, connection, priority, route, marking, tap, seconds, found);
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
        return isBack(rule) ? leg(rule).to : leg(rule).from;
    }

    Station receiver(int rule) {
        return isBack(rule) ? leg(rule).from : leg(rule).to;
    }

    FiveTuple direction(int rule) {
        return isBack(rule) ? connection.reverse() : connection;
    }

    /** Tags exist only on access ports. Addresses are unique on the campus, so trunks need none. */
    VlanId vlan(int rule) {
        return isFirst(rule) ? sender(rule).vlan : VlanId.NONE;
    }

    /** Whether the packets come from the client or the service here. */
    boolean isIngress(int rule) {
        return rule % firstReply() == 0;
    }

    /** Whether they come from a station, which may also be a router on the way. */
    boolean isFirst(int rule) {
        return isIngress(rule) || leg(rule) != leg(rule - 1);
    }

    FlowPriority priority(int rule) {
        boolean read = tap == Permit.Tap.BOTH_WAYS || tap == Permit.Tap.REPLIES && isBack(rule);
        return read && isIngress(rule) && priority == FlowPriority.CONNECTION ? FlowPriority.CONNECTION_TAP : priority;
    }

    boolean isLast(int rule) {
        return isFirst(rule + 1);
    }

    private Route leg(int rule) {
        return route.legAt(isBack(rule) ? 2 * firstReply() - 1 - rule : rule);
    }
}
