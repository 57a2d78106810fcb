package org.bulkhead.southbound.api;

import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Receives the present switches, ports and links, and then each change. It must not wait. */
public interface TopologyListener {
    default void switchChanged(DeviceId device, boolean connected) {}

    default void portChanged(ConnectPoint port, boolean up) {}

    default void portSpeedChanged(ConnectPoint port, long kbps) {}
    /** One direction of a link. */
    default void linkChanged(ConnectPoint from, ConnectPoint to, boolean present) {}
}
