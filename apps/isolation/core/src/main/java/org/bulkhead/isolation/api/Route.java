package org.bulkhead.isolation.api;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onlab.packet.VlanId;

/** The two ends of a connection and the path between them. */
public final class Route {
    public final Station from;
    public final Station to;
    /** With a firewall, its switch has two hops: one that ends at it, and one that begins there. */
    public final List<Hop> hops;

    public final Optional<Firewall> firewall;

    public Route(Station from, Station to, List<Hop> hops) {
        this(from, to, hops, Optional.empty());
    }

    private Route(Station from, Station to, List<Hop> hops, Optional<Firewall> firewall) {
        this.from = from;
        this.to = to;
        this.hops = List.copyOf(hops);
        this.firewall = firewall;
    }

    /** A route that ends at a firewall, joined to one that begins on its other side. */
    public static Route through(Route before, Firewall firewall, Route after) {
        List<Hop> hops = new ArrayList<>(before.hops);
        hops.addAll(after.hops);
        return new Route(before.from, after.to, hops, Optional.of(firewall));
    }

    public Route reverse() {
        return new Route(to, from, Lists.transform(Lists.reverse(hops), Hop::reverse), firewall);
    }

    public boolean endsAtFirewall(Hop hop) {
        return firewall.isPresent() && firewall.get().has(hop.out);
    }

    /** Where a packet that has come as far as this hop leaves the switches next: the firewall, or the far end. */
    public Station stopAfter(int hop) {
        for (Hop ahead : hops.subList(hop, hops.size())) {
            if (endsAtFirewall(ahead)) {
                return new Station(ahead.out, VlanId.NONE, to.mac);
            }
        }
        return to;
    }
}
