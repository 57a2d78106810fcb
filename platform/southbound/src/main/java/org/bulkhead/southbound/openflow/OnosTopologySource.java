package org.bulkhead.southbound.openflow;

import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.Port;
import org.onosproject.net.device.DeviceEvent;
import org.onosproject.net.device.DeviceListener;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.link.LinkEvent;
import org.onosproject.net.link.LinkListener;
import org.onosproject.net.link.LinkService;

/** Reports switches, ports and links as ONOS learns of them. */
@RequiredArgsConstructor
final class OnosTopologySource implements AutoCloseable {
    private final DeviceService devices;
    private final LinkService links;
    private final Predicate<DeviceId> hasChannel;
    private final TopologyListener listener;
    /** False where a {@link ChannelTopologySource} reports the switches and ports. */
    private final boolean withDevices;

    private final DeviceListener deviceListener = this::onDevice;
    private final LinkListener linkListener = this::onLink;

    /** Synchronized like the listeners, so that no event is overtaken by the older state read here. */
    synchronized void start() {
        if (withDevices) {
            devices.addListener(deviceListener);
            devices.getAvailableDevices().forEach(device -> reportSwitch(device.id()));
        }
        links.addListener(linkListener);
        links.getActiveLinks().forEach(link -> reportLink(link, true));
    }

    @Override
    public void close() {
        if (withDevices) {
            devices.removeListener(deviceListener);
        }
        links.removeListener(linkListener);
    }

    private synchronized void onDevice(DeviceEvent event) {
        DeviceId device = event.subject().id();
        if (event.type() == DeviceEvent.Type.PORT_STATS_UPDATED) {
            return;
        }
        // ONOS reports every port of a switch that disconnects as down, though no cable was touched.
        if (event.port() == null || !hasChannel.test(device)) {
            reportSwitch(device);
        } else {
            reportPort(
                    device,
                    event.port(),
                    event.type() != DeviceEvent.Type.PORT_REMOVED
                            && event.port().isEnabled());
        }
    }

    private synchronized void onLink(LinkEvent event) {
        reportLink(event.subject(), event.type() != LinkEvent.Type.LINK_REMOVED);
    }

    private void reportSwitch(DeviceId device) {
        boolean connected = hasChannel.test(device) && devices.isAvailable(device);
        listener.switchChanged(device, connected);
        if (connected) {
            devices.getPorts(device).stream().filter(Port::isEnabled).forEach(port -> reportPort(device, port, true));
        }
    }

    private void reportPort(DeviceId device, Port port, boolean up) {
        if (!port.number().isLogical()) {
            ConnectPoint point = new ConnectPoint(device, port.number());
            listener.portSpeedChanged(point, port.portSpeed() * 1000);
            listener.portChanged(point, up);
        }
    }

    private void reportLink(Link link, boolean known) {
        boolean present = known && link.state() == Link.State.ACTIVE;
        // An edge link is ONOS's record of a probe that it could not verify.
        if (link.type() != Link.Type.EDGE) {
            listener.linkChanged(link.src(), link.dst(), present);
        }
    }
}
