package org.bulkhead.isolation.api;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Bypass;
import org.bulkhead.isolation.model.Firewall;

/**
 * An attached steerer's means to act. Calls take effect in order, and only {@link #close} waits. Futures complete on
 * isolation's thread, and fail with a {@link org.bulkhead.common.Problem} that gives the reason.
 */
public interface Steering extends AutoCloseable {
    /** Names every wired firewall, alive or not, so that no frame from their ports is taken for a device's. */
    void setFirewalls(Set<Firewall> firewalls);

    /** Says that {@link Steerer#firewallFor} may now answer differently. Steered traffic follows at once. */
    void reconsider();

    /** What {@link #bypass} would place now. */
    CompletableFuture<Bypass> planBypass(Connection connection);

    /**
     * Puts a connection, given from client to service, on the direct path in both directions, and completes when all
     * its switches have confirmed. Its service must be allowed and {@code stateful}. A bypass never changes its route.
     */
    CompletableFuture<Bypass> bypass(Connection connection);

    /** Returns a connection to its firewall. Nothing happens if it has no bypass. */
    void endBypass(Connection connection);

    /** Ends all bypasses, and closes the inspected services. */
    @Override
    void close();
}
