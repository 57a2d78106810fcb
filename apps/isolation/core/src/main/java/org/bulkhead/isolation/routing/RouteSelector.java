package org.bulkhead.isolation.routing;

import java.util.Optional;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.net.api.FiveTuple;

/** Picks a loop-free path for a connection. Asked twice in the same state it must agree, or a trace would mislead. */
public interface RouteSelector {
    Optional<Route> choose(Topology topology, Station from, Station to, FiveTuple connection);
}
