package org.bulkhead.isolation.api;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** The two ends of a connection and the path between them. */
public final class Route {
    public final Station from;
    public final Station to;
    /** With a firewall, its switch has two hops: one that ends at it, and one that begins there. */
    public final List<Hop> hops;

    public final Optional<Firewall> firewall;

    /** The parts before and after a router. Empty without one. */
    private final List<Route> legs;
    /** Why it was chosen. */
    public final String reason;
    /** The other routes that the first switch's hash can pick for a tracked connection. */
    public final List<Route> others;

    public Route(Station from, Station to, List<Hop> hops) {
        this(from, to, hops, Optional.empty(), List.of());
    }

    private Route(Station from, Station to, List<Hop> hops, Optional<Firewall> firewall, List<Route> legs) {
        this(from, to, hops, firewall, legs, "a shortest path", List.of());
    }

    private Route(
            Station from,
            Station to,
            List<Hop> hops,
            Optional<Firewall> firewall,
            List<Route> legs,
            String reason,
            List<Route> others) {
        this.legs = legs;
        this.reason = reason;
        this.others = List.copyOf(others);
        this.from = from;
        this.to = to;
        this.hops = List.copyOf(hops);
        this.firewall = firewall;
    }

    /** A route that ends at a firewall, joined to one that begins on its other side. */
    public static Route through(Route before, Firewall firewall, Route after) {
        List<Hop> hops = new ArrayList<>(before.hops);
        hops.addAll(after.hops);
        return new Route(before.from, after.to, hops, Optional.of(firewall), List.of());
    }

    /** Joins a route to a router and one from it, which has put its own MAC address on the frames. Takes one route as it is. */
    public static Route of(List<Route> legs) {
        if (legs.size() == 1) {
            return legs.get(0);
        }
        List<Hop> hops = legs.stream().flatMap(leg -> leg.hops.stream()).collect(Collectors.toList());
        return new Route(legs.get(0).from, legs.get(1).to, hops, Optional.empty(), List.copyOf(legs));
    }

    /** The parts between which there is a router, or else this route alone. */
    public List<Route> legs() {
        return legs.isEmpty() ? List.of(this) : legs;
    }

    public Route explained(String why, List<Route> alternatives) {
        return new Route(from, to, hops, firewall, legs, why, alternatives);
    }

    /** The ports by which it leaves all its switches but the last. */
    public List<ConnectPoint> trunks() {
        return List.copyOf(Lists.transform(hops.subList(0, hops.size() - 1), hop -> hop.out));
    }

    public Route legAt(int hop) {
        return legs.isEmpty() ? this : legs.get(hop < legs.get(0).hops.size() ? 0 : 1);
    }

    /** The router's stations on the way, as the frames meet them. */
    public List<Station> gateways() {
        return legs.isEmpty() ? List.of() : List.of(legs.get(0).to, legs.get(1).from);
    }

    public Route reverse() {
        return new Route(
                to,
                from,
                Lists.transform(Lists.reverse(hops), Hop::reverse),
                firewall,
                List.copyOf(Lists.transform(Lists.reverse(legs), Route::reverse)));
    }

    public boolean endsAtFirewall(Hop hop) {
        return firewall.isPresent() && firewall.get().has(hop.out);
    }

    /** Where a packet that has come as far as this hop leaves the switches next: the firewall, the router or the far end. */
    public Station stopAfter(int hop) {
        for (Hop ahead : hops.subList(hop, hops.size())) {
            if (endsAtFirewall(ahead)) {
                return new Station(ahead.out, VlanId.NONE, to.mac);
            }
        }
        return legAt(hop).to;
    }
}
