package org.bulkhead.isolation.engine;

import java.util.List;
import java.util.Optional;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.path.Placement;
import org.onosproject.net.flow.FlowRule;

/** The rules that an allowed connection would get, or what is in their way. Both, if they do not fit. */
final class Plan {
    final Verdict verdict;
    final Optional<String> obstacle;
    /** Null if there is no route. */
    final Placement placement;

    final List<FlowRule> rules;

    Plan(Verdict verdict, Optional<String> obstacle, Placement placement, List<FlowRule> rules) {
        this.verdict = verdict;
        this.obstacle = obstacle;
        this.placement = placement;
        this.rules = rules;
    }

    static Plan obstructed(Verdict verdict, String obstacle) {
        return new Plan(verdict, Optional.of(obstacle), null, List.of());
    }

    Optional<Route> route() {
        return placement == null ? Optional.empty() : Optional.of(placement.route);
    }
}
