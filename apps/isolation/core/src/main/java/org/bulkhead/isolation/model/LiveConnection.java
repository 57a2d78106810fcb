package org.bulkhead.isolation.model;

import org.bulkhead.common.packet.Connection;

/** A connection that has rules on the switches, as it was when asked for. */
public final class LiveConnection {
    /** Its source port is {@link Connection#ANY_PORT} if its passage covers any. */
    public final Connection connection;

    public final Passage passage;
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
            Passage passage,
            String binding,
            Verdict verdict,
            Route route,
            long started,
            long lastActive,
            long packets) {
        this.connection = connection;
        this.passage = passage;
        this.binding = binding;
        this.verdict = verdict;
        this.route = route;
        this.started = started;
        this.lastActive = lastActive;
        this.packets = packets;
    }
}
