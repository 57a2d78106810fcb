package org.bulkhead.isolation.routing;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.net.api.FiveTuple;
import org.onosproject.net.ConnectPoint;

/** Spreads connections over the shortest paths by a hash of their 5-tuple. */
public final class EcmpRouteSelector implements RouteSelector {
    @Override
    public Optional<Route> choose(Topology topology, Station from, Station to, FiveTuple connection) {
        if (!topology.isUp(from.port) || !topology.isUp(to.port)) {
            return Optional.empty();
        }
        List<Hop> hops = new ArrayList<>();
        ConnectPoint in = from.port;
        while (!in.deviceId().equals(to.port.deviceId())) {
            List<ConnectPoint> ways = topology.towards(in.deviceId(), to.port.deviceId());
            if (ways.isEmpty()) {
                return Optional.empty();
            }
            // Hashed anew at each hop, or every switch would make the same choice and leave paths unused.
            int hash = Hashing.murmur3_32(hops.size())
                    .hashInt(connection.stableHash())
                    .asInt();
            ConnectPoint out = ways.get(Math.floorMod(hash, ways.size()));
            hops.add(new Hop(in, out));
            in = topology.across(out);
        }
        hops.add(new Hop(in, to.port));
        return Optional.of(new Route(from, to, hops));
    }
}
