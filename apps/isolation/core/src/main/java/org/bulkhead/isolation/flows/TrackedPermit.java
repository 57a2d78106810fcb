package org.bulkhead.isolation.flows;

import java.util.List;
import lombok.AccessLevel;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.pipeline.conntrack.TargetGroup;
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
    final List<NeighbourPairs.Pair> neighbours;
    /** When its flows were sent. */
    public final long since;
}
