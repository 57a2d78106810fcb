package org.bulkhead.isolation.pipeline.conntrack;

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
import org.bulkhead.isolation.routing.Detours;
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
        Station server = there.to;
        Conntrack atClient = trackers.apply(there.from.port.deviceId());
        Conntrack atServer = trackers.apply(server.port.deviceId());
        // One for each server, so that no ICMP error can be about a connection to another.
        String zone = server.macText() + server.port;
        IpPrefix client = permit.connection.source.toIpPrefix();
        long until = permit.decision.until;

        FlowPlan plan = new FlowPlan();
        for (Station end : List.of(there.from, server)) {
            plan.shared.put(List.of(group, end.port.deviceId()), () -> GroupFlows.classify(end.port.deviceId(), group));
        }
        plan.shared.put(
                List.of(group, server),
                () -> GroupFlows.lookUp(server, group, atServer.lookUp(zone, FlowTable.SOURCE)));
        plan.ingress.add(new LabelPath(detours, there, match(group.id, client, FlowParts::source), until)
                .atFirstSwitch(atClient.commitAndLookUp(zone, FlowTable.COPY))
                .marked(marking)
                .endingIn(FlowTable.DESTINATION)
                .atLastSwitch(atServer.commit(zone))
                .addTo(plan, FlowPriority.TRACKED_REQUEST, FlowPriority.TRACKED_REQUEST));
        addReply(
                plan,
                new LabelPath(detours, back, match(group.id, client, FlowParts::destination), until)
                        .onlyIf(atServer.state(Conntrack.ESTABLISHED | Conntrack.REPLY))
                        .marked(marking)
                        .atLastSwitch(atClient.commit(zone)));

        LabelPath errors = new LabelPath(detours, back, match(GroupFlows.ERRORS, client, FlowParts::destination), until)
                .onlyIf(atServer.state(Conntrack.RELATED | Conntrack.REPLY))
                .marked(marking.withoutClass())
                .sharedBySenders();
        // A router's errors bear the addresses of whatever lies behind it.
        if (permit.server.sources.containsKey(permit.connection.destination)) {
            errors.onlyIf(FlowParts.source(permit.connection.destination.toIpPrefix()));
        }
        addReply(plan, errors);
        return plan;
    }

    private static void addReply(FlowPlan plan, LabelPath path) {
        plan.rest.add(
                path.endingIn(FlowTable.SOURCE).addTo(plan, FlowPriority.TRACKED_REPLY, FlowPriority.TRACKED_REPLY));
    }

    private static List<Criterion> match(long group, IpPrefix client, Function<IpPrefix, Criterion> as) {
        return List.of(Criteria.matchMetadata(group), FlowParts.etherType(client.address()), as.apply(client));
    }

    private static TrafficTreatment.Builder toController(Conntrack tracker) {
        return DefaultTrafficTreatment.builder().add(tracker.clear()).setOutput(PortNumber.CONTROLLER);
    }
}
