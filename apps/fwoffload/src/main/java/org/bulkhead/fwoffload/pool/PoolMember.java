package org.bulkhead.fwoffload.pool;

import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.isolation.api.Firewall;

/** A firewall's state in the pool. */
@RequiredArgsConstructor
final class PoolMember {
    final Firewall firewall;
    boolean plugged = true;
    boolean alive;
    /** Changes whenever its connections may have been forgotten, which tells its agent to repeat them. */
    long session;

    long lastReport;
    /** Until then it may have connections that have not been reported. */
    long uncertainUntil;
    /** Its devices that were active lately. */
    int load;

    FirewallStatus.State state() {
        return alive
                ? FirewallStatus.State.ALIVE
                : plugged ? FirewallStatus.State.SILENT : FirewallStatus.State.UNPLUGGED;
    }
}
