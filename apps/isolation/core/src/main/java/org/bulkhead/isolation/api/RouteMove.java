package org.bulkhead.isolation.api;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;
import org.onosproject.net.ConnectPoint;

/** Live traffic that was sent along another path. */
@RequiredArgsConstructor
public final class RouteMove {
    @Timestamp
    public final long time;
    /** A connection, or a number of buckets. */
    public final String traffic;

    public final long kbps;
    /** The trunks by which the path leaves each switch. */
    public final List<ConnectPoint> from;

    public final List<ConnectPoint> to;
    public final String reason;
}
