package org.bulkhead.isolation.routing;

import com.google.common.hash.Hashing;
import java.util.Optional;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.net.api.FiveTuple;

/** Spreads connections over the shortest paths by a hash of their 5-tuple. */
public final class EcmpRouteSelector implements RouteSelector {

    @Override
    public Optional<Route> choose(Topology topology, Station from, Station to, FiveTuple connection) {
        // Hashed anew at each hop, or every switch would make the same choice and leave paths unused.
        return topology.shortestPath(
                from,
                to,
                (in, hop) ->
                        Hashing.murmur3_32(hop).hashInt(connection.stableHash()).asInt());
    }
}
