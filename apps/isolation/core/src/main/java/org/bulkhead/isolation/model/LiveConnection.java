package org.bulkhead.isolation.model;

import org.bulkhead.common.packet.Connection;

/** A connection that has rules on the switches, as it was when asked for. */
public final class LiveConnection {
    public final Connection connection;
    /** The id of the binding that opened it. */
    public final String binding;

    public final Verdict verdict;
    public final Route route;
    public final long started;
    public final long lastActive;
    /** In both directions, as of the last poll, since its rules were last placed. */
    public final long packets;

    public LiveConnection(
            Connection connection,
            String binding,
            Verdict verdict,
            Route route,
            long started,
            long lastActive,
            long packets) {
        this.connection = connection;
        this.binding = binding;
        this.verdict = verdict;
        this.route = route;
        this.started = started;
        this.lastActive = lastActive;
        this.packets = packets;
    }
}
