package org.bulkhead.dosguard.mitigation;

import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;

/** What the engine has learnt of one sender, and keeps through a restart. */
@RequiredArgsConstructor
public final class SenderBaseline {

    public final ConnectPoint port;
    /** -1 for the port's unknown devices. */
    public final long mac;
    /** Flows a second. */
    public final double usualRate;
    /** Whether it has sent since it became known, so that it keeps its place on a full port. */
    public final boolean active;
}
