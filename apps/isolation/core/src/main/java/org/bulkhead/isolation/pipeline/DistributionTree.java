package org.bulkhead.isolation.pipeline;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.southbound.api.FlowPriority;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;

/** The flows that copy one sender's frames to its receivers, along a tree of shortest paths. They need table 0 alone. */
public final class DistributionTree {
    private DistributionTree() {}

    /** With no receiver, the first switch drops the frames. */
    public static FlowPlan plan(FrameClass frames, List<Receiver> receivers, Topology topology) {
        DeviceId root = frames.sender.port.deviceId();
        Map<DeviceId, ConnectPoint> tree = topology.treeFrom(root);
        ListMultimap<DeviceId, Receiver> local =
                Multimaps.index(receivers, receiver -> receiver.station.port.deviceId());
        SetMultimap<DeviceId, ConnectPoint> branches = LinkedHashMultimap.create();
        for (DeviceId leaf : local.keySet()) {
            for (ConnectPoint trunk = tree.get(leaf); trunk != null; trunk = tree.get(trunk.deviceId())) {
                branches.put(trunk.deviceId(), trunk);
            }
        }
        FlowPlan plan = new FlowPlan();
        receivers.forEach(receiver -> plan.receivers.add(receiver.station));
        plan.ingress.add(flow(frames, frames.sender, branches.get(root), local.get(root)));
        for (ConnectPoint trunk : branches.values()) {
            ConnectPoint in = topology.across(trunk);
            plan.rest.add(flow(
                    frames,
                    new Station(in, VlanId.NONE, frames.sender.mac),
                    branches.get(in.deviceId()),
                    local.get(in.deviceId())));
        }
        return plan;
    }

    /** It ends with the first of its receivers' permits, so that none outlasts its permit without the controller. */
    private static PlannedFlow flow(
            FrameClass frames, Station from, Set<ConnectPoint> trunks, List<Receiver> receivers) {
        TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder();
        VlanId vlan = trunks.isEmpty() ? from.vlan : VlanId.NONE;
        FlowParts.retag(actions, from.vlan, vlan);
        trunks.forEach(trunk -> actions.setOutput(trunk.port()));
        MacAddress destination = frames.destination;
        for (Station to : Lists.transform(receivers, receiver -> receiver.station)) {
            FlowParts.retag(actions, vlan, to.vlan);
            if (!to.mac.equals(destination)) {
                actions.setEthDst(to.mac);
            }
            actions.setOutput(to.port.port());
            vlan = to.vlan;
            destination = to.mac;
        }
        long until =
                receivers.stream().mapToLong(receiver -> receiver.until).min().orElse(Decision.FOREVER);
        return new PlannedFlow(
                from.port.deviceId(),
                FlowPriority.DISTRIBUTION,
                FlowParts.sentBy(from, frames.match()).build(),
                actions.build(),
                until);
    }
}
