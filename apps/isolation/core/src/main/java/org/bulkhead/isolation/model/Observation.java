package org.bulkhead.isolation.model;

import org.bulkhead.common.packet.Connection;

/** Connections from one source to one target that only audit mode let through. */
public final class Observation {
    /** With source port 0. */
    public final Connection connection;

    public final long count;
    public final long first;
    public final long last;

    /** Whether the target accepted one of them. A reset or an ICMP error is no answer. */
    public final boolean answered;

    public Observation(Connection connection, long count, long first, long last, boolean answered) {
        this.answered = answered;
        this.connection = connection;
        this.count = count;
        this.first = first;
        this.last = last;
    }
}
