package org.bulkhead.lab;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.onlab.packet.Ethernet;
import org.onosproject.cluster.ClusterMetadataService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Device;
import org.onosproject.net.LinkKey;
import org.onosproject.net.Port;
import org.onosproject.net.device.DeviceEvent;
import org.onosproject.net.device.DeviceListener;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.link.LinkProvider;
import org.onosproject.net.link.LinkProviderRegistry;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.net.provider.ProviderId;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Finds links by probing every port, and forgets those that fall silent or lose an end. */
@Component(
        immediate = true,
        service = {})
public final class LabLinkProvider extends AbstractProvider implements LinkProvider, PacketProcessor, DeviceListener {
    private static final Duration PROBE_PERIOD = Duration.ofSeconds(3);
    private static final Duration LINK_LIFETIME = Duration.ofSeconds(10);
    private static final List<TrafficSelector> INTERCEPTS = List.of(
            DefaultTrafficSelector.builder().matchEthType(Ethernet.TYPE_LLDP).build(),
            DefaultTrafficSelector.builder().matchEthType(Ethernet.TYPE_BSN).build());

    private final ProviderThread worker = new ProviderThread("links");

    @Reference
    private LinkProviderRegistry registry;

    @Reference
    private PacketService packets;

    @Reference
    private DeviceService devices;

    @Reference
    private LinkService links;

    @Reference
    private MastershipService mastership;

    @Reference
    private ClusterMetadataService cluster;

    @Reference
    private CoreService applications;

    private LinkReports reports;
    private ApplicationId app;
    private LinkProbeCodec probes;

    public LabLinkProvider() {
        super(new ProviderId("lldp", OpenFlowIds.APP_NAME));
    }

    @Activate
    void activate() {
        app = applications.registerApplication(OpenFlowIds.APP_NAME);
        probes = new LinkProbeCodec(cluster, devices);
        reports = new LinkReports(registry.register(this), System::nanoTime);
        packets.addProcessor(this, PacketProcessor.advisor(0));
        INTERCEPTS.forEach(selector -> packets.requestPackets(selector, PacketPriority.CONTROL, app));
        devices.addListener(this);
        worker.every(PROBE_PERIOD, () -> devices.getAvailableDevices().forEach(this::probe));
        worker.every(PROBE_PERIOD, this::forgetSilentLinks);
    }

    @Deactivate
    void deactivate() {
        worker.close();
        devices.removeListener(this);
        INTERCEPTS.forEach(selector -> packets.cancelPackets(selector, PacketPriority.CONTROL, app));
        packets.removeProcessor(this);
        registry.unregister(this);
    }

    @Override
    public void process(PacketContext context) {
        InboundPacket packet = context.inPacket();
        if (context.isHandled() || packet.parsed() == null) {
            return;
        }
        probes.read(packet.parsed(), packet.receivedFrom()).ifPresent(link -> {
            context.block();
            reports.received(
                    link, LinkProbeCodec.claimedLifetime(packet.parsed()).orElse(LINK_LIFETIME));
        });
    }

    @Override
    public void event(DeviceEvent event) {
        Device device = event.subject();
        switch (event.type()) {
            case PORT_ADDED:
            case PORT_UPDATED:
            case PORT_REMOVED:
                worker.execute(() -> portChanged(device, event.port(), event.type() == DeviceEvent.Type.PORT_REMOVED));
                break;
            case DEVICE_AVAILABILITY_CHANGED:
            case DEVICE_REMOVED:
                worker.execute(() -> availabilityChanged(device));
                break;
            default:
                break;
        }
    }

    private void portChanged(Device device, Port port, boolean removed) {
        if (removed || !port.isEnabled()) {
            reports.lost(new ConnectPoint(device.id(), port.number()));
        } else {
            probe(device, port);
        }
    }

    private void availabilityChanged(Device device) {
        if (devices.isAvailable(device.id())) {
            probe(device);
        } else {
            reports.lost(device.id());
        }
    }

    private void probe(Device device) {
        devices.getPorts(device.id()).forEach(port -> probe(device, port));
    }

    private void probe(Device device, Port port) {
        if (port.isEnabled() && !port.number().isLogical() && mastership.isLocalMaster(device.id())) {
            TrafficTreatment out =
                    DefaultTrafficTreatment.builder().setOutput(port.number()).build();
            for (Ethernet frame : probes.write(device, port)) {
                packets.emit(new DefaultOutboundPacket(device.id(), out, ByteBuffer.wrap(frame.serialize())));
            }
        }
    }

    private void forgetSilentLinks() {
        // A link that fell silent before its switch came to this node must age too.
        links.getActiveLinks().forEach(link -> {
            if (isReceivedHere(LinkKey.linkKey(link))) {
                reports.adopt(LinkKey.linkKey(link), LINK_LIFETIME);
            }
        });
        reports.expire(this::isReceivedHere);
    }

    /** Probes go to the receiving switch's master, so only that node knows of silence. */
    private boolean isReceivedHere(LinkKey link) {
        return mastership.isLocalMaster(link.dst().deviceId());
    }
}
