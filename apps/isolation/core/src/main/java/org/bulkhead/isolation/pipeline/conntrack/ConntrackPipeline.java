package org.bulkhead.isolation.pipeline.conntrack;

import java.util.ArrayList;
import java.util.List;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.pipeline.FlowParts;
import org.bulkhead.isolation.pipeline.FlowPlan;
import org.bulkhead.isolation.pipeline.LabelPath;
import org.bulkhead.isolation.pipeline.PlannedFlow;
import org.bulkhead.isolation.pipeline.QosMarking;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowTable;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criterion;

/**
 * Turns a permit into flows for all its connections. The service's switch records each connection that reaches the
 * service, and lets only replies to those back in. The device's switch tracks too, to copy each first packet to the
 * controller. Replies also need the permit's own flow, since a tracked connection outlives the flow that admitted it.
 */
public final class ConntrackPipeline {
    private ConntrackPipeline() {}

    /** The flows that every tracking switch needs. A switch that refuses them cannot track. */
    public static FlowPlan toController(DeviceId device, Conntrack tracker) {
        TrafficTreatment up = DefaultTrafficTreatment.builder()
                .add(tracker.clear())
                .setOutput(PortNumber.CONTROLLER)
                .build();
        TrafficSelector isNew = DefaultTrafficSelector.builder()
                .add(tracker.state(Conntrack.TRACKED | Conntrack.NEW, 0))
                .build();
        FlowPlan plan = new FlowPlan();
        plan.rest.add(new PlannedFlow(device, FlowPriority.NEW_CONNECTION_COPY, isNew, up, Decision.FOREVER));
        plan.rest.add(new PlannedFlow(
                device, FlowPriority.NOT_A_REPLY, DefaultTrafficSelector.emptySelector(), up, Decision.FOREVER));
        return plan;
    }

    public static FlowPlan flowsFor(
            Permit permit, Route there, Route back, Conntrack atClient, Conntrack atServer, QosMarking marking) {
        FlowPlan plan = new FlowPlan();
        FiveTuple requests = permit.connection.fromAnyPort();
        plan.ingress.add(new LabelPath(there, FlowParts.match(requests, false), permit.decision.until)
                .atFirstSwitch(
                        actions -> actions.add(atClient.lookUp(FlowTable.COPY)).add(atClient.commit()))
                .atFirstSwitch(actions -> marking.addTo(actions, there.from.port.deviceId(), true))
                .atLastSwitch(atServer.commit())
                .addTo(plan, FlowPriority.TRACKED_REQUEST, FlowPriority.LABEL_TO_SERVICE));

        List<Criterion> replies = FlowParts.match(requests.reverse(), true);
        plan.rest.add(lookUp(back.from, replies, atServer));
        plan.rest.add(new LabelPath(back, replies, permit.decision.until)
                .onlyIf(atServer.state(Conntrack.TRACKED | Conntrack.ESTABLISHED | Conntrack.REPLY, 0))
                .atFirstSwitch(actions -> marking.addTo(actions, back.from.port.deviceId(), true))
                .atLastSwitch(atClient.update())
                .addTo(plan, FlowPriority.TRACKED_REPLY, FlowPriority.LABEL));
        return plan;
    }

    /** All of a service's permits share this. */
    private static PlannedFlow lookUp(Station server, List<Criterion> replies, Conntrack tracker) {
        List<Criterion> toAnyDevice = new ArrayList<>(replies);
        toAnyDevice.removeIf(each -> each.type() == Criterion.Type.IPV4_DST || each.type() == Criterion.Type.IPV6_DST);
        return new PlannedFlow(
                server.port.deviceId(),
                FlowPriority.TRACKED_LOOKUP,
                FlowParts.sentBy(server, toAnyDevice).build(),
                DefaultTrafficTreatment.builder()
                        .add(tracker.lookUp(FlowTable.REPLY))
                        .build(),
                Decision.FOREVER);
    }
}
