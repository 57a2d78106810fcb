package org.bulkhead.southbound.openflow;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/**
 * On a cluster, reports the loss of a switch or a link only once it is sure. A port that goes down is reported at once.
 *
 * <p>A change of master can close the old one's channel, and make ONOS forget the switch's links until its next probe. The switch
 * forwards all along, so a reroute could only lose packets.
 */
@RequiredArgsConstructor
final class DeferredTopology implements TopologyListener {
    /** For ONOS to give a switch to another node, or else to mark it as unavailable. */
    static final long TAKEOVER_MILLIS = 300;
    /** A switch reconnects after 1 s, and ONOS probes every 3 s. */
    static final long RETURN_MILLIS = 5_000;

    private final TopologyListener listener;
    private final Predicate<DeviceId> isAvailable;
    /** A leader whose lease is overdue sees a false picture, and might not finish a reroute. */
    private final BooleanSupplier leaseOverdue;

    private final LongSupplier clock;
    /** Each with the time of its loss. */
    private final Map<DeviceId, Long> switches = new HashMap<>();

    private final Map<List<ConnectPoint>, Long> links = new HashMap<>();

    @Override
    public synchronized void switchChanged(DeviceId device, boolean connected) {
        if (connected) {
            // One that no node has had meanwhile may have restarted, and lost its flows.
            if (switches.remove(device) != null && !isAvailable.test(device) && !leaseOverdue.getAsBoolean()) {
                listener.switchChanged(device, false);
            }
            listener.switchChanged(device, true);
        } else {
            switches.putIfAbsent(device, clock.getAsLong());
        }
    }

    @Override
    public void portChanged(ConnectPoint port, boolean up) {
        listener.portChanged(port, up);
    }

    @Override
    public void portSpeedChanged(ConnectPoint port, long kbps) {
        listener.portSpeedChanged(port, kbps);
    }

    @Override
    public synchronized void linkChanged(ConnectPoint from, ConnectPoint to, boolean present) {
        if (present) {
            links.remove(List.of(from, to));
            listener.linkChanged(from, to, true);
        } else {
            links.putIfAbsent(List.of(from, to), clock.getAsLong());
        }
    }

    /** Call it several times a second. */
    synchronized void release() {
        if (leaseOverdue.getAsBoolean()) {
            return;
        }
        long now = clock.getAsLong();
        Map.copyOf(switches).forEach((device, since) -> {
            if (now - since >= (isAvailable.test(device) ? RETURN_MILLIS : TAKEOVER_MILLIS)) {
                switches.remove(device);
                listener.switchChanged(device, false);
            }
        });
        Map.copyOf(links).forEach((ends, since) -> {
            if (now - since >= RETURN_MILLIS) {
                links.remove(ends);
                listener.linkChanged(ends.get(0), ends.get(1), false);
            }
        });
    }
}
