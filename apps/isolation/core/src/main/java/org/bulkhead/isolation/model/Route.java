package org.bulkhead.isolation.model;

import com.google.common.collect.Lists;
import java.util.List;

/** The two ends of a connection and the path between them. */
public final class Route {
    public final Station from;
    public final Station to;
    public final List<Hop> hops;

    public Route(Station from, Station to, List<Hop> hops) {
        this.from = from;
        this.to = to;
        this.hops = List.copyOf(hops);
    }

    public Route reverse() {
        return new Route(to, from, Lists.transform(Lists.reverse(hops), Hop::reverse));
    }
}
