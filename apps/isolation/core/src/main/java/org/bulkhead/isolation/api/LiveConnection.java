package org.bulkhead.isolation.api;

import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;

/** A connection that has rules on the switches, as it was when asked for. */
@RequiredArgsConstructor
public final class LiveConnection {
    /** Its source port is {@link FiveTuple#ANY_PORT} if its flows match any client port. */
    public final FiveTuple connection;

    public final PathType pathType;
    /** The id of the binding that opened it. */
    public final String binding;

    public final Decision decision;
    public final Route route;
    public final long started;
    public final long lastActive;
    /** In both directions, as of the last poll, since its rules were last placed. */
    public final long packets;
}
