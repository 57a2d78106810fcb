package org.bulkhead.fwoffload.pool;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bulkhead.isolation.api.Firewall;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** The switch ports that are up. A switch that has only lost its controller for a moment still forwards. */
public final class LivePorts {
    static final long RECONNECT_MILLIS = 5_000;

    private final Map<ConnectPoint, Long> upUntil = new ConcurrentHashMap<>();

    public void setPort(ConnectPoint port, boolean up) {
        upUntil.put(port, up ? Long.MAX_VALUE : 0);
    }

    /** Its ports count as down soon, unless they are set again. */
    public void switchLost(DeviceId device, long now) {
        upUntil.replaceAll(
                (port, until) -> port.deviceId().equals(device) ? Math.min(until, now + RECONNECT_MILLIS) : until);
    }

    public boolean isPlugged(Firewall firewall, long now) {
        return now < upUntil.getOrDefault(firewall.inside, 0L) && now < upUntil.getOrDefault(firewall.outside, 0L);
    }
}
