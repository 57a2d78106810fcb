package org.bulkhead.isolation.api;

import java.util.Optional;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;

/** Chooses firewalls. It is called on isolation's own thread, so it must neither wait nor call back and wait. */
public interface FirewallSelector {
    /**
     * The firewall that a client uses, or would be given now. Empty closes its inspected services. A trace asks this
     * too, so it must change nothing.
     */
    Optional<Firewall> firewallFor(IpAddress client);

    /** Rules are about to lead the client through this firewall. */
    void steered(IpAddress client, Firewall firewall);

    /** Isolation has removed a bypass that was confirmed, for a cause other than {@link SteeringHandle#endBypass}. */
    void bypassEnded(FiveTuple connection, Bypass.End cause);
}
