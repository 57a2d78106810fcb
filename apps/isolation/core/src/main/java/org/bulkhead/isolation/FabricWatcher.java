package org.bulkhead.isolation;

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
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;

/** Tells the engine of switches, ports and links as ONOS learns of them. */
final class FabricWatcher implements AutoCloseable {
    private final DeviceService devices;
    private final LinkService links;
    private final OpenFlowController controller;
    private final EngineThread thread;
    private final DeviceListener deviceListener = this::onDevice;
    private final LinkListener linkListener = this::onLink;
    private volatile boolean hearsDevices;

    FabricWatcher(DeviceService devices, LinkService links, OpenFlowController controller, EngineThread thread) {
        this.devices = devices;
        this.links = links;
        this.controller = controller;
        this.thread = thread;
    }

    /** Synchronized like the listeners, so that no event is overtaken by the older state read here. */
    synchronized void start() {
        hearsDevices = true;
        devices.addListener(deviceListener);
        links.addListener(linkListener);
        devices.getAvailableDevices().forEach(device -> reportSwitch(device.id()));
        links.getActiveLinks().forEach(link -> reportLink(link, true));
    }

    /** For when a {@link ChannelWatcher} tells of the switches and ports. */
    synchronized void startWithLinksAlone() {
        links.addListener(linkListener);
        links.getActiveLinks().forEach(link -> reportLink(link, true));
    }

    @Override
    public void close() {
        if (hearsDevices) {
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
        if (event.port() == null || !isConnected(device)) {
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
        boolean connected = isConnected(device) && devices.isAvailable(device);
        thread.post((engine, now) -> engine.onSwitch(device, connected, now));
        if (connected) {
            devices.getPorts(device).stream().filter(Port::isEnabled).forEach(port -> reportPort(device, port, true));
        }
    }

    private void reportPort(DeviceId device, Port port, boolean up) {
        if (!port.number().isLogical()) {
            ConnectPoint point = new ConnectPoint(device, port.number());
            thread.post((engine, now) -> {
                engine.onPortSpeed(point, port.portSpeed() * 1000);
                engine.onPort(point, up, now);
            });
        }
    }

    private void reportLink(Link link, boolean known) {
        boolean present = known && link.state() == Link.State.ACTIVE;
        // An edge link is ONOS's record of a probe that it could not verify.
        if (link.type() != Link.Type.EDGE) {
            thread.post((engine, now) -> engine.onLink(link.src(), link.dst(), present, now));
        }
    }

    private boolean isConnected(DeviceId device) {
        return "of".equals(device.uri().getScheme()) && controller.getSwitch(Dpid.dpid(device.uri())) != null;
    }
}
