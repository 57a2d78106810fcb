package org.bulkhead.dosguard.guard;

import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;

/** What the guard has learnt of one sender, and keeps through a restart. */
@RequiredArgsConstructor
public final class Baseline {
    /** The MAC that stands for all of a port's strangers. */
    public static final long STRANGERS = Sender.STRANGERS;

    public final ConnectPoint port;
    public final long mac;
    /** Flows a second. */
    public final double usualRate;
    /** Whether it has sent since it became known, so that it keeps its place on a full port. */
    public final boolean active;
}
