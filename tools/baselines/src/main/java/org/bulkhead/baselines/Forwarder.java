package org.bulkhead.baselines;

import com.google.common.collect.Streams;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bulkhead.dosguard.onos.FieldSelectors;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.onlab.packet.Ethernet;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Host;
import org.onosproject.net.HostId;
import org.onosproject.net.Path;
import org.onosproject.net.edge.EdgePortService;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.host.HostService;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.topology.TopologyService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * A baseline, not for real networks: the least that a reactive forwarder does. Each switch asks about each new
 * 5-tuple, and anyone may reach anyone.
 */
@Component(
        immediate = true,
        enabled = false,
        service = {})
public final class Forwarder implements PacketProcessor {
    private static final int PRIORITY = 10;
    private static final int IDLE_SECONDS = 10;
    private static final TrafficSelector IPV4 =
            DefaultTrafficSelector.builder().matchEthType(Ethernet.TYPE_IPV4).build();

    @Reference
    CoreService core;

    @Reference
    PacketService packets;

    @Reference
    FlowRuleService flows;

    @Reference
    HostService hosts;

    @Reference
    TopologyService topology;

    @Reference
    EdgePortService edges;

    private ApplicationId app;

    @Activate
    void activate() {
        app = core.registerApplication("org.bulkhead.baselines.forwarder");
        packets.addProcessor(this, PacketProcessor.director(2));
        packets.requestPackets(IPV4, PacketPriority.REACTIVE, app);
    }

    @Deactivate
    void deactivate() {
        packets.cancelPackets(IPV4, PacketPriority.REACTIVE, app);
        packets.removeProcessor(this);
        flows.removeFlowRulesById(app);
    }

    @Override
    public void process(PacketContext context) {
        InboundPacket packet = context.inPacket();
        if (context.isHandled() || packet.parsed() == null) {
            return;
        }
        ConnectPoint from = packet.receivedFrom();
        Host target = hosts.getHost(HostId.hostId(packet.parsed().getDestinationMAC()));
        if (packet.parsed().getEtherType() == Ethernet.TYPE_ARP) {
            Streams.stream(edges.getEdgePoints())
                    .filter(edge -> !edge.equals(from))
                    .forEach(edge -> emit(edge, packet));
        } else if (packet.parsed().getEtherType() == Ethernet.TYPE_IPV4 && target != null) {
            nextHop(from.deviceId(), target.location()).ifPresent(out -> {
                install(packet, out);
                emit(out, packet);
            });
        }
    }

    private Optional<ConnectPoint> nextHop(DeviceId here, ConnectPoint target) {
        if (here.equals(target.deviceId())) {
            return Optional.of(target);
        }
        return topology.getPaths(topology.currentTopology(), here, target.deviceId()).stream()
                .findFirst()
                .map(Path::src);
    }

    private void install(InboundPacket packet, ConnectPoint out) {
        FrameHeaders headers = new FrameHeaders()
                .read(
                        (int) packet.receivedFrom().port().toLong(),
                        packet.unparsed().array());
        Map<FrameField, FieldValue> exact =
                FrameField.ALL.stream().filter(headers::has).collect(Collectors.toMap(field -> field, headers::value));
        flows.applyFlowRules(DefaultFlowRule.builder()
                .forDevice(out.deviceId())
                .fromApp(app)
                .withPriority(PRIORITY)
                .withSelector(FieldSelectors.of(exact).build())
                .withTreatment(output(out))
                .makeTemporary(IDLE_SECONDS)
                .build());
    }

    private void emit(ConnectPoint out, InboundPacket packet) {
        packets.emit(new DefaultOutboundPacket(out.deviceId(), output(out), packet.unparsed()));
    }

    private static TrafficTreatment output(ConnectPoint out) {
        return DefaultTrafficTreatment.builder().setOutput(out.port()).build();
    }
}
