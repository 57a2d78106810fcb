package org.bulkhead.isolation.flows;

import java.util.List;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Route;

/** A permit for one address and port of a service, whose connections the switches track. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class TrackedPermit {
    public final Permit permit;
    public final Route route;
    final Route routeBack;
    final List<NeighbourPairs.Pair> neighbours;
}
