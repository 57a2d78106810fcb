package org.bulkhead.fwoffload.overlay;

import static org.bulkhead.fwoffload.dedicated.DedicatedFabric.actions;
import static org.bulkhead.fwoffload.dedicated.DedicatedFabric.from;
import static org.bulkhead.fwoffload.dedicated.DedicatedFabric.match;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.OverlayMap.Hypervisor;
import org.bulkhead.fwoffload.api.OverlayMap.Tenant;
import org.bulkhead.fwoffload.api.OverlayMap.TunnelEndpoint;
import org.bulkhead.fwoffload.api.OverlayMap.Workload;
import org.bulkhead.fwoffload.dedicated.DedicatedFabric;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowTable;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPv6;
import org.onlab.packet.IpAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;

/**
 * The overlay's rules. A frame gets its tenant from the port, the tag or the tunnel that it came by, and keeps it in the tunnel id. A
 * workload can send neither a tag nor to the underlay.
 */
@RequiredArgsConstructor
final class OverlayFlows {
    private final DedicatedFabric fabric;
    private final OverlayIndex index;

    /** The slow path, for the switches whose extensions are known. */
    List<FlowRule> standing() {
        List<FlowRule> rules = new ArrayList<>();
        for (TunnelEndpoint rack : index.map.racks) {
            rules.add(fabric.rule(FlowPriority.DEDICATED, rack.device(), from(rack.tunnel), actions()));
            rules.add(fabric.rule(
                    FlowPriority.UNDERLAY,
                    rack.device(),
                    match().matchVlanId(VlanId.NONE),
                    actions().setOutput(PortNumber.NORMAL)));
        }
        index.map.hypervisors.stream()
                .filter(host -> fabric.extensions(host.device()).isPresent())
                .forEach(host -> addHypervisor(host, rules));
        return rules;
    }

    /** What a pair takes on the racks' switches: two rules on each. */
    List<FlowRule> onRacks(Tenant tenant, List<Workload> ends) {
        List<FlowRule> rules = new ArrayList<>();
        for (List<Workload> way : List.of(ends, Lists.reverse(ends))) {
            ConnectPoint in = index.hostOf(way.get(0)).rackPort;
            ConnectPoint out = index.hostOf(way.get(1)).rackPort;
            TunnelEndpoint near = index.racks.get(in.deviceId());
            TunnelEndpoint far = index.racks.get(out.deviceId());
            TrafficSelector.Builder tagged = between(from(in), way).matchVlanId(tagOf(tenant));
            if (near == far) {
                rules.add(offload(in, tagged, actions().setOutput(out.port())));
            } else {
                rules.add(offload(in, tagged, tunnel(actions().popVlan().setTunnelId(tenant.vni), near, far)));
                rules.add(offload(
                        out,
                        between(from(far.tunnel), way).matchTunnelId(tenant.vni),
                        tag(tenant).setOutput(out.port())));
            }
        }
        return rules;
    }

    List<FlowRule> onHypervisors(Tenant tenant, List<Workload> ends) {
        return Stream.of(ends, Lists.reverse(ends))
                .map(way -> offload(
                        way.get(0).port,
                        between(from(way.get(0).port), way).matchVlanId(VlanId.NONE),
                        tag(tenant).setOutput(index.hostOf(way.get(0)).uplink.port())))
                .collect(Collectors.toList());
    }

    private void addHypervisor(Hypervisor host, List<FlowRule> rules) {
        BiConsumer<TrafficSelector.Builder, TrafficTreatment.Builder> admit =
                (frames, treatment) -> rules.add(fabric.rule(FlowPriority.DEDICATED, host.device(), frames, treatment));
        admit.accept(
                match().matchInPort(PortNumber.LOCAL).matchVlanId(VlanId.NONE),
                actions().setOutput(host.uplink.port()));
        admit.accept(from(host.uplink).matchVlanId(VlanId.NONE), actions().setOutput(PortNumber.LOCAL));
        admit.accept(from(host.tunnel), actions().transition(FlowTable.TENANT.id));
        for (Tenant tenant : index.map.tenants) {
            List<Workload> local = tenant.workloads.stream()
                    .filter(each -> index.hostOf(each) == host)
                    .collect(Collectors.toList());
            if (!local.isEmpty()) {
                tenant.workloads.forEach(workload -> addDelivery(host, tenant, workload, rules));
                local.forEach(workload -> admit.accept(
                        from(workload.port).matchVlanId(VlanId.NONE).matchEthSrc(workload.mac),
                        enter(actions(), tenant)));
                admit.accept(
                        from(host.uplink).matchVlanId(tagOf(tenant)),
                        enter(actions().popVlan(), tenant));
            }
        }
    }

    /** A frame from the tunnel cannot go back into it, so a map that is out of date makes no loop. */
    private void addDelivery(Hypervisor host, Tenant tenant, Workload workload, List<FlowRule> rules) {
        Hypervisor home = index.hostOf(workload);
        TrafficTreatment.Builder deliver =
                home == host ? actions().setOutput(workload.port.port()) : tunnel(actions(), host, home);
        rules.add(fabric.rule(
                FlowPriority.TENANT_UNICAST,
                host.device(),
                match().matchTunnelId(tenant.vni).matchEthDst(workload.mac),
                deliver));
        workload.addresses.forEach(address -> rules.add(fabric.rule(
                FlowPriority.TENANT_NEIGHBOUR, host.device(), askingFor(address).matchTunnelId(tenant.vni), deliver)));
    }

    private TrafficTreatment.Builder tunnel(TrafficTreatment.Builder before, TunnelEndpoint near, TunnelEndpoint far) {
        return before.add(fabric.extensions(near.device()).orElseThrow().setTunnelDestination(far.address))
                .setOutput(near.tunnel.port());
    }

    private FlowRule offload(ConnectPoint on, TrafficSelector.Builder frames, TrafficTreatment.Builder treatment) {
        return fabric.rule(FlowPriority.TUNNEL_OFFLOAD, on.deviceId(), frames, treatment);
    }

    private static TrafficSelector.Builder askingFor(IpAddress address) {
        return address.isIp4()
                ? match().matchEthType(Ethernet.TYPE_ARP).matchArpTpa(address.getIp4Address())
                : match().matchEthType(Ethernet.TYPE_IPV6)
                        .matchIPProtocol(IPv6.PROTOCOL_ICMP6)
                        .matchIcmpv6Type(ICMP6.NEIGHBOR_SOLICITATION)
                        .matchIPv6NDTargetAddress(address.getIp6Address());
    }

    private static TrafficSelector.Builder between(TrafficSelector.Builder frames, List<Workload> way) {
        return frames.matchEthSrc(way.get(0).mac).matchEthDst(way.get(1).mac);
    }

    private static TrafficTreatment.Builder enter(TrafficTreatment.Builder before, Tenant tenant) {
        return before.setTunnelId(tenant.vni).transition(FlowTable.TENANT.id);
    }

    private static TrafficTreatment.Builder tag(Tenant tenant) {
        return actions().pushVlan().setVlanId(tagOf(tenant));
    }

    private static VlanId tagOf(Tenant tenant) {
        return VlanId.vlanId((short) tenant.vlan);
    }
}
