package org.bulkhead.isolation.balance;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.routing.Split;
import org.bulkhead.net.api.FiveTuple;
import org.onosproject.net.ConnectPoint;

/** What one round of balancing asks of the engine. */
public final class RoutingChanges {
    @RequiredArgsConstructor
    public static final class ConnectionMove {
        public final FiveTuple connection;
        public final List<ConnectPoint> path;
        public final String reason;
    }

    /** All that are to be in force. */
    public final List<Split> splits = new ArrayList<>();
    /** For each split whose first switch has answered, whether it has the group. */
    public final Map<Split, Boolean> confirmations = new HashMap<>();

    public final List<ConnectionMove> connections = new ArrayList<>();
}
