package org.bulkhead.isolation.routing;

import com.google.common.hash.Hashing;
import java.util.Optional;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;

/** Spreads traffic over the shortest paths by input port and last switch, which is all that a label's flow matches. */
public final class LabelRouteSelector {
    private LabelRouteSelector() {}

    /** With no working path, an earlier route stays: a switch that has only lost its controller still forwards. */
    public static Optional<Route> choose(Topology topology, Station from, Station to, Route earlier) {
        int last = to.port.deviceId().toString().hashCode();
        return topology.shortestPath(
                        from,
                        to,
                        (in, hop) -> Hashing.murmur3_32(last)
                                .hashUnencodedChars(in.toString())
                                .asInt())
                .or(() -> Stream.ofNullable(earlier)
                        .flatMap(route -> route.legs().stream())
                        .filter(leg -> leg.from.equals(from) && leg.to.equals(to))
                        .findAny());
    }
}
