package org.bulkhead.isolation.model;

import java.util.List;
import java.util.Optional;
import org.bulkhead.common.packet.Connection;
import org.onosproject.net.flow.FlowRule;

/** What would become of a connection's first packet. */
public final class Trace {
    public final Connection connection;
    public final Verdict verdict;
    /** Why it would not get through although it is allowed, such as a full table. */
    public final Optional<String> obstacle;

    public final Optional<Route> route;
    public final List<FlowRule> rules;
    /** Where its QoS class may not be kept. */
    public final List<String> warnings;

    public Trace(
            Connection connection,
            Verdict verdict,
            Optional<String> obstacle,
            Optional<Route> route,
            List<FlowRule> rules,
            List<String> warnings) {
        this.connection = connection;
        this.verdict = verdict;
        this.obstacle = obstacle;
        this.route = route;
        this.rules = List.copyOf(rules);
        this.warnings = List.copyOf(warnings);
    }
}
