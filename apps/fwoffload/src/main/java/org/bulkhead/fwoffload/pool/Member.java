package org.bulkhead.fwoffload.pool;

import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Firewall;

/** A firewall's standing in the pool. */
@RequiredArgsConstructor
final class Member {
    final Firewall firewall;
    boolean plugged = true;
    boolean alive;
    /** Changes whenever its connections may have been forgotten, which tells its agent to repeat them. */
    long session;

    long lastHeard;
    /** Until then it may have connections that have not been reported. */
    long uncertainUntil;
    /** Its devices that were active lately. */
    int load;
}
