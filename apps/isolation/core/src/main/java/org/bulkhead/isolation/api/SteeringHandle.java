package org.bulkhead.isolation.api;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.bulkhead.net.api.FiveTuple;

/**
 * What a steering app can do once it is attached. Calls take effect in order, and only the last two wait. Futures complete on
 * isolation's thread, and fail with an {@link org.bulkhead.runtime.api.ApiException} that gives the reason.
 */
public interface SteeringHandle extends AutoCloseable {
    /** Names every wired firewall, alive or not, so that no frame from their ports is taken for a device's. */
    void setFirewalls(Set<Firewall> firewalls);

    /** Says that {@link FirewallSelector#firewallFor} may now answer differently. Steered traffic follows at once. */
    void reconsider();

    /** What {@link #bypass} would place now. */
    CompletableFuture<Bypass> planBypass(FiveTuple connection);

    /**
     * Puts a connection, given from client to service, on the direct path in both directions, and completes when all
     * its switches have confirmed. Its service must be allowed and {@code stateful}. A bypass never changes its route.
     */
    CompletableFuture<Bypass> bypass(FiveTuple connection);

    /** Returns a connection to its firewall. Nothing happens if it has no bypass. */
    void endBypass(FiveTuple connection);

    /**
     * Like {@link #close}, for an app that will start again. Steered connections stay on their firewalls for 20 s, or
     * until the next run chooses others.
     */
    void handOver();

    /** Ends all bypasses, and closes the inspected services. Under {@code keepFlowsWhenStopped} it hands over. */
    @Override
    void close();
}
