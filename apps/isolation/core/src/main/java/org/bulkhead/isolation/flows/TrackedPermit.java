package org.bulkhead.isolation.flows;

import java.util.List;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.pipeline.conntrack.TargetGroup;
import org.bulkhead.isolation.routing.Demand;
import org.onlab.packet.IpAddress;

/** A permit for one target group, whose connections the switches track. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class TrackedPermit {
    /** A client's address, and the id of a target group. */
    @RequiredArgsConstructor
    @EqualsAndHashCode
    static final class Key {
        private final IpAddress source;
        private final long group;
    }

    final Key key;
    final TargetGroup group;
    /** For the group's first target. */
    public final Permit permit;

    public final Route route;
    final Route routeBack;
    /** Traffic of a QoS class keeps to its shortest path. */
    final boolean mayBeSpread;

    final List<NeighbourPairs.Pair> neighbours;
    /** When its flows were sent. */
    public final long since;

    Stream<Demand> demands() {
        return Stream.concat(
                route.legs().stream().map(leg -> Demand.of(Demand.Kind.REQUESTS, leg)),
                routeBack.legs().stream().map(leg -> Demand.of(Demand.Kind.REPLIES, leg)));
    }
}
