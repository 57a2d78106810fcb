package org.bulkhead.isolation.api;

import java.util.Locale;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;

/** IP traffic from one source to one target that only audit mode let through. */
@RequiredArgsConstructor
public final class Observation {
    public enum Kind {
        CONNECTION,
        /** To a multicast or broadcast address. */
        STREAM,
        /** The source joined the destination's group. The protocol and the port mean nothing. */
        JOIN,
        /** mDNS or SSDP, which need no entry in the policy. */
        DISCOVERY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final Kind kind;
    /** With source port 0. */
    public final FiveTuple connection;

    public final long count;
    public final long first;
    public final long last;
    /** Whether the target accepted a connection. A reset or an ICMP error is no answer. The other kinds need none. */
    public final boolean answered;
}
