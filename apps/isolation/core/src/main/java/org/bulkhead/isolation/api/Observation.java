package org.bulkhead.isolation.api;

import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;

/** Connections from one source to one target that only audit mode let through. */
@RequiredArgsConstructor
public final class Observation {
    /** With source port 0. */
    public final FiveTuple connection;

    public final long count;
    public final long first;
    public final long last;

    /** Whether the target accepted one of them. A reset or an ICMP error is no answer. */
    public final boolean answered;
}
