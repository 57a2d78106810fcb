package org.bulkhead.isolation.pipeline;

import java.util.Optional;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import lombok.With;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowStats;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.PortCriterion;

/** A flow and the time at which it ends. Two are equal if one would overwrite the other on their switch. */
@RequiredArgsConstructor
@EqualsAndHashCode(onlyExplicitlyIncluded = true)
public final class PlannedFlow {
    private static final int APP_SHIFT = 48;

    @EqualsAndHashCode.Include
    public final DeviceId device;

    @EqualsAndHashCode.Include
    private final FlowPriority priority;

    @EqualsAndHashCode.Include
    private final TrafficSelector match;

    private final TrafficTreatment actions;

    @With
    public final long until;

    /** The cookie of the flow that copies packets to the controller. It is the same on every switch. */
    public static long copyCookie(ApplicationId app) {
        return (long) app.id() << APP_SHIFT | 1;
    }

    /** The port that it takes frames from, if it names one. */
    public Optional<ConnectPoint> input() {
        return Optional.ofNullable((PortCriterion) match.getCriterion(Criterion.Type.IN_PORT))
                .map(in -> new ConnectPoint(device, in.port()));
    }

    public boolean doesAllOf(PlannedFlow other) {
        return actions.allInstructions().containsAll(other.actions.allInstructions());
    }

    public boolean hasSameEffect(PlannedFlow other) {
        return until == other.until
                && actions.equals(other.actions)
                && actions.meters().equals(other.actions.meters()); // ONOS's comparison leaves them out.
    }

    public FlowRule toRule(ApplicationId app, long now) {
        FlowRule.Builder rule = newRule();
        if (until != Decision.FOREVER) {
            rule.withHardTimeout(PathFlows.secondsUntil(until, now));
        }
        if (priority.isTap()) {
            rule.withCookie(newRule().fromApp(app).makePermanent().build().id().value() | FlowStats.TAP);
        } else if (priority == FlowPriority.NEW_CONNECTION_COPY) {
            rule.withCookie(copyCookie(app));
        } else {
            rule.fromApp(app);
        }
        return rule.makePermanent().build();
    }

    private FlowRule.Builder newRule() {
        return priority.newRule(device).withSelector(match).withTreatment(actions);
    }
}
