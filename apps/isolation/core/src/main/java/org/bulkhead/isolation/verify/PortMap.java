package org.bulkhead.isolation.verify;

import java.util.Map;
import java.util.Set;
import org.onosproject.net.ConnectPoint;

/** What is plugged into each working port. */
public final class PortMap {
    final Set<ConnectPoint> accessPorts;
    /** For a trunk, the port at its other end. */
    final Map<ConnectPoint, ConnectPoint> links;
    /** For a firewall's port, its other one. */
    final Map<ConnectPoint, ConnectPoint> firewalls;

    public PortMap(
            Set<ConnectPoint> accessPorts,
            Map<ConnectPoint, ConnectPoint> links,
            Map<ConnectPoint, ConnectPoint> firewalls) {
        this.accessPorts = Set.copyOf(accessPorts);
        this.links = Map.copyOf(links);
        this.firewalls = Map.copyOf(firewalls);
    }
}
