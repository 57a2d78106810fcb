package org.bulkhead.isolation.routing;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;

/** Joins the routes between a connection's ends and the router between them, if there is one. */
public final class Legs {
    private Legs() {}

    /** Takes the router's two stations or none. Empty unless each leg has a route. */
    public static Optional<Route> join(
            Station from, List<Station> gateways, Station to, BiFunction<Station, Station, Optional<Route>> router) {
        if (gateways.isEmpty()) {
            return router.apply(from, to);
        }
        return router.apply(from, gateways.get(0))
                .flatMap(before -> router.apply(gateways.get(1), to).map(after -> Route.of(List.of(before, after))));
    }
}
