package org.bulkhead.isolation.path;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Hop;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Station;
import org.onosproject.net.ConnectPoint;

/** Spreads connections over the shortest paths by a hash of their 5-tuple. */
public final class EqualCostChooser implements RouteChooser {
    @Override
    public Optional<Route> choose(Fabric fabric, Station from, Station to, Connection connection) {
        if (!fabric.isUp(from.port) || !fabric.isUp(to.port)) {
            return Optional.empty();
        }
        List<Hop> hops = new ArrayList<>();
        ConnectPoint in = from.port;
        while (!in.deviceId().equals(to.port.deviceId())) {
            List<ConnectPoint> ways = fabric.towards(in.deviceId(), to.port.deviceId());
            if (ways.isEmpty()) {
                return Optional.empty();
            }
            // Hashed anew at each hop, or every switch would make the same choice and leave paths unused.
            int hash = Hashing.murmur3_32(hops.size())
                    .hashInt(connection.stableHash())
                    .asInt();
            ConnectPoint out = ways.get(Math.floorMod(hash, ways.size()));
            hops.add(new Hop(in, out));
            in = fabric.across(out);
        }
        hops.add(new Hop(in, to.port));
        return Optional.of(new Route(from, to, hops));
    }
}
