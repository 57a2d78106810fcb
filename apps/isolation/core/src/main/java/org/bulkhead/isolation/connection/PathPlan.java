package org.bulkhead.isolation.connection;

import java.util.List;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.pipeline.PathFlows;
import org.onosproject.net.flow.FlowRule;

/** The flows for an allowed connection, or why it cannot have them. It has both if they do not fit a table. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class PathPlan {
    final Permit permit;
    public final Optional<String> obstacle;
    /** Null if there is no route. */
    final PathFlows flows;

    public final List<FlowRule> rules;

    static PathPlan obstructed(Permit permit, String obstacle) {
        return new PathPlan(permit, Optional.of(obstacle), null, List.of());
    }

    public Optional<Route> route() {
        return flows == null ? Optional.empty() : Optional.of(flows.route);
    }
}
