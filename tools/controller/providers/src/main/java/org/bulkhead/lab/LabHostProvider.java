package org.bulkhead.lab;

import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.onlab.packet.ARP;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPacket;
import org.onlab.packet.IPv4;
import org.onlab.packet.IPv6;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.Ip6Address;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onlab.packet.ndp.NeighborAdvertisement;
import org.onlab.packet.ndp.NeighborSolicitation;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Host;
import org.onosproject.net.HostId;
import org.onosproject.net.HostLocation;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DeviceEvent;
import org.onosproject.net.device.DeviceListener;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.host.DefaultHostDescription;
import org.onosproject.net.host.HostProvider;
import org.onosproject.net.host.HostProviderRegistry;
import org.onosproject.net.host.HostProviderService;
import org.onosproject.net.host.HostService;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.net.topology.TopologyService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Learns hosts from the frames that reach the controller. Like stock ONOS, it believes every one. */
@Component(
        immediate = true,
        service = {})
public final class LabHostProvider extends AbstractProvider implements HostProvider, PacketProcessor, DeviceListener {
    private static final TrafficSelector INTERCEPT =
            DefaultTrafficSelector.builder().matchEthType(Ethernet.TYPE_ARP).build();

    private final ProviderThread worker = new ProviderThread("hosts");

    @Reference
    private HostProviderRegistry registry;

    @Reference
    private HostService hosts;

    @Reference
    private PacketService packets;

    @Reference
    private DeviceService devices;

    @Reference
    private TopologyService topology;

    @Reference
    private CoreService applications;

    private HostProviderService core;
    private ApplicationId app;

    public LabHostProvider() {
        super(OpenFlowIds.providerId());
    }

    @Activate
    void activate() {
        app = applications.registerApplication(OpenFlowIds.APP_NAME);
        core = registry.register(this);
        packets.addProcessor(this, PacketProcessor.advisor(1));
        packets.requestPackets(INTERCEPT, PacketPriority.CONTROL, app);
        devices.addListener(this);
    }

    @Deactivate
    void deactivate() {
        worker.close();
        devices.removeListener(this);
        packets.cancelPackets(INTERCEPT, PacketPriority.CONTROL, app);
        packets.removeProcessor(this);
        registry.unregister(this);
    }

    @Override
    public void triggerProbe(Host host) {
        // Hosts are only ever learnt from what they send.
    }

    /** Learns even from a packet that another processor has blocked. */
    @Override
    public void process(PacketContext context) {
        Ethernet frame = context.inPacket().parsed();
        ConnectPoint port = context.inPacket().receivedFrom();
        if (frame != null && revealsHost(frame) && !port.port().isLogical()) {
            worker.execute(() -> learn(frame, port));
        }
    }

    @Override
    public void event(DeviceEvent event) {
        DeviceId device = event.subject().id();
        switch (event.type()) {
            case PORT_UPDATED:
            case PORT_REMOVED:
                if (event.type() == DeviceEvent.Type.PORT_REMOVED
                        || !event.port().isEnabled()) {
                    worker.execute(() -> unplug(device, event.port().number()::equals));
                }
                break;
            case DEVICE_AVAILABILITY_CHANGED:
            case DEVICE_REMOVED:
                if (!devices.isAvailable(device)) {
                    worker.execute(() -> unplug(device, port -> true));
                }
                break;
            default:
                break;
        }
    }

    private void learn(Ethernet frame, ConnectPoint port) {
        if (topology.isInfrastructure(topology.currentTopology(), port)) {
            return;
        }
        HostId id = HostId.hostId(frame.getSourceMAC(), VlanId.vlanId(frame.getVlanID()));
        Set<IpAddress> addresses = claimedAddress(frame)
                .filter(address -> !address.isZero() && !address.isSelfAssigned())
                .map(Set::of)
                .orElse(Set.of());
        HostLocation location = new HostLocation(port, System.currentTimeMillis());
        core.hostDetected(id, new DefaultHostDescription(id.mac(), id.vlanId(), location, addresses), false);
    }

    private void unplug(DeviceId device, Predicate<PortNumber> lost) {
        for (Host host : hosts.getConnectedHosts(device)) {
            host.locations().stream()
                    .filter(location -> location.deviceId().equals(device) && lost.test(location.port()))
                    .forEach(location -> core.removeLocationFromHost(host.id(), location));
        }
    }

    private static boolean revealsHost(Ethernet frame) {
        IPacket payload = frame.getPayload();
        MacAddress source = frame.getSourceMAC();
        return !source.isBroadcast()
                && !source.isMulticast()
                && (payload instanceof ARP || payload instanceof IPv4 || payload instanceof IPv6);
    }

    /** Only ARP and neighbour discovery teach an address: any other packet may have come through a router. */
    private static Optional<IpAddress> claimedAddress(Ethernet frame) {
        IPacket payload = frame.getPayload();
        if (payload instanceof ARP) {
            return Optional.of(Ip4Address.valueOf(((ARP) payload).getSenderProtocolAddress()));
        }
        if (payload instanceof IPv6 && payload.getPayload() instanceof ICMP6) {
            IPacket message = payload.getPayload().getPayload();
            if (message instanceof NeighborSolicitation || message instanceof NeighborAdvertisement) {
                return Optional.of(Ip6Address.valueOf(((IPv6) payload).getSourceAddress()));
            }
        }
        return Optional.empty();
    }
}
