package org.bulkhead.isolation.pipeline.conntrack;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.pipeline.FlowParts;
import org.bulkhead.isolation.pipeline.FlowPlan;
import org.bulkhead.isolation.pipeline.LabelPath;
import org.bulkhead.isolation.pipeline.PlannedFlow;
import org.bulkhead.isolation.pipeline.QosMarking;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.isolation.routing.SplitTable;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowTable;
import org.onlab.packet.IpPrefix;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.meter.MeterId;

/**
 * Turns a permit for a target group into flows for all its connections. The service's switch records each connection
 * that reaches the service, and lets only replies to those back in. The device's switch tracks too, to copy each first
 * packet to the controller. Replies also need the permit's own flow, since a tracked connection outlives the flow that
 * admitted it.
 */
@RequiredArgsConstructor
public final class ConntrackPipeline {
    private static final List<FlowPriority> MISSES = List.of(
            FlowPriority.SOURCE_MISS,
            FlowPriority.REPLY_MISS,
            FlowPriority.DESTINATION_MISS,
            FlowPriority.REQUEST_MISS);

    private final Function<DeviceId, ? extends Conntrack> trackers;
    private final Detours detours;
    private final SplitTable splits;

    /** Leaves to the controller what no permit covers. A switch that refuses these flows cannot track. */
    public static FlowPlan misses(DeviceId device, Conntrack tracker) {
        FlowPlan plan = new FlowPlan();
        MISSES.forEach(miss -> plan.rest.add(new PlannedFlow(
                device,
                miss,
                DefaultTrafficSelector.emptySelector(),
                toController(tracker).build(),
                Decision.FOREVER)));
        return plan;
    }

    /** No permit depends on this flow, so neither its meter nor its loss can hold up a packet. */
    public static FlowPlan copies(DeviceId device, Conntrack tracker, Optional<MeterId> meter) {
        TrafficTreatment.Builder actions = toController(tracker);
        meter.ifPresent(actions::meter);
        FlowPlan plan = new FlowPlan();
        plan.rest.add(new PlannedFlow(
                device,
                FlowPriority.NEW_CONNECTION_COPY,
                FlowParts.selector(List.of(tracker.state(Conntrack.NEW))),
                actions.build(),
                Decision.FOREVER));
        return plan;
    }

    public FlowPlan flowsFor(Permit permit, TargetGroup group, Route there, Route back, QosMarking marking) {
        FlowPlan plan = new FlowPlan();
        List<Route> legsBack = Lists.reverse(back.legs());
        for (int i = 0; i < legsBack.size(); i++) {
            new Leg(plan, permit, group, there.legs().get(i), legsBack.get(i)).add(marking);
        }
        return plan;
    }

    private static List<Criterion> match(long group, IpPrefix client, Function<IpPrefix, Criterion> as) {
        return List.of(Criteria.matchMetadata(group), FlowParts.etherType(client.address()), as.apply(client));
    }

    private static TrafficTreatment.Builder toController(Conntrack tracker) {
        return DefaultTrafficTreatment.builder().add(tracker.clear()).setOutput(PortNumber.CONTROLLER);
    }

    /** The flows between two stations. Towards a router on the way, it stands in for the service, and from there on for the client. */
    @RequiredArgsConstructor
    private final class Leg {
        private final FlowPlan plan;
        private final Permit permit;
        private final TargetGroup group;
        private final Route there;
        private final Route back;

        void add(QosMarking marking) {
            for (Station end : List.of(there.from, there.to)) {
                plan.shared.put(
                        List.of(group, end.port.deviceId()), () -> GroupFlows.classify(end.port.deviceId(), group));
            }
            plan.shared.put(
                    List.of(group, there.to),
                    () -> GroupFlows.lookUp(there.to, group, atServer().lookUp(zone(), FlowTable.SOURCE)));
            addRequests(marking);
            addReplies(marking);
            addErrors(marking);
        }

        private void addRequests(QosMarking marking) {
            boolean fromClient = there.from.equals(permit.client.station);
            boolean tapped = fromClient && permit.tap == Permit.Tap.BOTH_WAYS;
            LabelPath path = path(there, group.id, FlowParts::source);
            if (tapped) {
                path.atFirstSwitch(Instructions.createOutput(PortNumber.CONTROLLER));
            }
            plan.ingress.add(path.atFirstSwitch(
                            fromClient
                                    ? atClient().commitAndLookUp(zone(), FlowTable.COPY)
                                    : atClient().commit(zone()))
                    .marked(fromClient ? marking : marking.withoutMeters())
                    .endingIn(FlowTable.DESTINATION)
                    .spread(splits, Demand.Kind.REQUESTS)
                    .atLastSwitch(atServer().commit(zone()))
                    .addTo(
                            plan,
                            tapped ? FlowPriority.TRACKED_REQUEST_TAP : FlowPriority.TRACKED_REQUEST,
                            FlowPriority.TRACKED_REQUEST));
        }

        private void addReplies(QosMarking marking) {
            boolean fromServer = there.to.equals(permit.server.station);
            boolean tapped = fromServer && permit.tap != Permit.Tap.NONE;
            LabelPath path = path(back, group.id, FlowParts::destination)
                    .onlyIf(atServer().state(Conntrack.ESTABLISHED | Conntrack.REPLY))
                    .marked(fromServer ? marking : marking.withoutMeters())
                    .spread(splits, Demand.Kind.REPLIES)
                    .atLastSwitch(atClient().commit(zone()));
            if (tapped) {
                path.atFirstSwitch(atServer().clear()).atFirstSwitch(Instructions.createOutput(PortNumber.CONTROLLER));
            }
            addBack(path, tapped ? FlowPriority.TRACKED_REPLY_TAP : FlowPriority.TRACKED_REPLY);
        }

        private void addErrors(QosMarking marking) {
            LabelPath errors = path(back, GroupFlows.ERRORS, FlowParts::destination)
                    .onlyIf(atServer().state(Conntrack.RELATED | Conntrack.REPLY))
                    .marked(marking.withoutClass())
                    .sharedBySenders();
            // A router's errors bear the addresses of whatever lies behind it.
            if (permit.server.sources.containsKey(permit.connection.destination)) {
                errors.onlyIf(FlowParts.source(permit.connection.destination.toIpPrefix()));
            }
            addBack(errors, FlowPriority.TRACKED_REPLY);
        }

        private void addBack(LabelPath path, FlowPriority first) {
            plan.rest.add(path.endingIn(FlowTable.SOURCE).addTo(plan, first, FlowPriority.TRACKED_REPLY));
        }

        private LabelPath path(Route route, long metadata, Function<IpPrefix, Criterion> client) {
            return new LabelPath(
                    detours,
                    route,
                    match(metadata, permit.connection.source.toIpPrefix(), client),
                    permit.decision.until);
        }

        private Conntrack atClient() {
            return trackers.apply(there.from.port.deviceId());
        }

        private Conntrack atServer() {
            return trackers.apply(there.to.port.deviceId());
        }

        /** One for each server, so that no ICMP error can be about a connection to another. */
        private String zone() {
            return there.to.macText() + there.to.port;
        }
    }
}
