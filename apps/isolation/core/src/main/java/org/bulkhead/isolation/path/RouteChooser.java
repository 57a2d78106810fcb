package org.bulkhead.isolation.path;

import java.util.Optional;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Station;

/** Picks a loop-free path for a connection. Asked twice in the same state it must agree, or a trace would mislead. */
public interface RouteChooser {
    Optional<Route> choose(Fabric fabric, Station from, Station to, Connection connection);
}
