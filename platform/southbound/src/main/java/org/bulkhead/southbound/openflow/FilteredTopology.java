package org.bulkhead.southbound.openflow;

import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Passes on the events of some switches, and of the links among them. */
@RequiredArgsConstructor
final class FilteredTopology implements TopologyListener {
    private final TopologyListener listener;
    private final Predicate<DeviceId> included;

    @Override
    public void switchChanged(DeviceId device, boolean connected) {
        if (included.test(device)) {
            listener.switchChanged(device, connected);
        }
    }

    @Override
    public void portChanged(ConnectPoint port, boolean up) {
        if (included.test(port.deviceId())) {
            listener.portChanged(port, up);
        }
    }

    @Override
    public void portSpeedChanged(ConnectPoint port, long kbps) {
        if (included.test(port.deviceId())) {
            listener.portSpeedChanged(port, kbps);
        }
    }

    @Override
    public void linkChanged(ConnectPoint from, ConnectPoint to, boolean present) {
        if (included.test(from.deviceId()) && included.test(to.deviceId())) {
            listener.linkChanged(from, to, present);
        }
    }
}
