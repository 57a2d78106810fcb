package org.bulkhead.isolation.path;

import org.bulkhead.common.flow.Band;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Hop;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Station;
import org.onlab.packet.VlanId;

/** All that a connection's rules follow from. It is kept in their place, being a tenth of their size. */
public final class Placement {
    public final Connection connection;
    public final Band band;
    public final Route route;
    public final Marking marking;
    /** The rules' hard timeout. */
    public final int seconds;

    public Placement(Connection connection, Band band, Route route, Marking marking, int seconds) {
        this.connection = connection;
        this.band = band;
        this.route = route;
        this.marking = marking;
        this.seconds = seconds;
    }

    /** The index of the rule that the service's packets meet first. The client's meet rule 0. */
    public int firstBack() {
        return route.hops.size();
    }

    boolean isBack(int rule) {
        return rule >= firstBack();
    }

    Hop hop(int rule) {
        return isBack(rule) ? route.hops.get(2 * firstBack() - 1 - rule).reverse() : route.hops.get(rule);
    }

    Station sender(int rule) {
        return isBack(rule) ? route.to : route.from;
    }

    Station receiver(int rule) {
        return isBack(rule) ? route.from : route.to;
    }

    Connection direction(int rule) {
        return isBack(rule) ? connection.reverse() : connection;
    }

    /** Tags exist only on access ports. Addresses are unique on the campus, so trunks need none. */
    VlanId vlan(int rule) {
        return isFirst(rule) ? sender(rule).vlan : VlanId.NONE;
    }

    boolean isFirst(int rule) {
        return rule % firstBack() == 0;
    }

    boolean isLast(int rule) {
        return isFirst(rule + 1);
    }
}
