package org.bulkhead.isolation.api;

import java.util.List;
import java.util.Optional;
import org.bulkhead.net.api.FiveTuple;
import org.onosproject.net.flow.FlowRule;

/** What would become of a connection's first packet. */
public final class ConnectionTrace {
    public final FiveTuple connection;
    public final Decision decision;
    /** Why it would not get through although it is allowed, such as a full table. */
    public final Optional<String> obstacle;

    public final Optional<Route> route;
    public final List<FlowRule> rules;
    /** Where its QoS class may not be kept. */
    public final List<String> warnings;

    public ConnectionTrace(
            FiveTuple connection,
            Decision decision,
            Optional<String> obstacle,
            Optional<Route> route,
            List<FlowRule> rules,
            List<String> warnings) {
        this.connection = connection;
        this.decision = decision;
        this.obstacle = obstacle;
        this.route = route;
        this.rules = List.copyOf(rules);
        this.warnings = List.copyOf(warnings);
    }
}
