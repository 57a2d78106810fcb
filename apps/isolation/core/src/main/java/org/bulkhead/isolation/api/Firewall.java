package org.bulkhead.isolation.api;

import lombok.EqualsAndHashCode;
import org.onosproject.net.ConnectPoint;

/** A filter in the wire between two ports of one switch. Frames cross it untagged, and with their own addresses. */
@EqualsAndHashCode
public final class Firewall {
    public final String name;
    /** Takes the clients' packets. */
    public final ConnectPoint inside;
    /** Takes the services' packets. */
    public final ConnectPoint outside;

    public Firewall(String name, ConnectPoint inside, ConnectPoint outside) {
        // The way there then only nears that switch and the way on only leaves it, so no rule is met twice.
        if (!inside.deviceId().equals(outside.deviceId()) || inside.equals(outside)) {
            throw new IllegalArgumentException("a firewall needs two ports of one switch");
        }
        this.name = name;
        this.inside = inside;
        this.outside = outside;
    }

    public boolean has(ConnectPoint port) {
        return inside.equals(port) || outside.equals(port);
    }
}
