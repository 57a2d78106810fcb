package org.bulkhead.isolation.balance;

import java.util.List;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import lombok.With;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.Split;
import org.onosproject.net.ConnectPoint;

/** What the engine knows that bears on balancing, at one moment. */
@RequiredArgsConstructor
@With
public final class RoutingState {
    public final IsolationSettings settings;
    /** Every trunk that works, drained or not. */
    public final Set<ConnectPoint> trunks;

    public final LinkGraph graph;
    /** Those that have lately had traffic. */
    public final Set<Demand> demands;

    public final List<Split> splits;
    public final List<HeavyConnection> connections;
}
