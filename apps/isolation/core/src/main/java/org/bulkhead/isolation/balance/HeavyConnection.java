package org.bulkhead.isolation.balance;

import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.net.api.FiveTuple;

/** A connection with flows of its own, whose counters show it to carry much. */
@RequiredArgsConstructor
public final class HeavyConnection {
    public final FiveTuple connection;
    public final Route route;
    public final double kbps;
    public final double kbpsBack;
}
