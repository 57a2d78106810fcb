package org.bulkhead.isolation.pipeline;

import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.routing.Detours;
import org.onosproject.net.flow.FlowRule;

/** The flows of one path. It keeps only what they follow from, which is a tenth of their size, and builds them on demand. */
@RequiredArgsConstructor
public abstract class PathFlows {
    /** OpenFlow's timeouts have 16 bits. Flows that must last longer are renewed. */
    public static final int MAX_SECONDS = 8 * 3600;

    public final Route route;
    public final QosMarking marking;
    public final Permit.Tap tap;
    /** By the index of the flow that uses the detour's group. */
    public final Map<Integer, Detours.Detour> detours;
    /** The hard timeout that makes a switch end a permit by itself, whether or not it has a controller. */
    public static int secondsUntil(long until, long now) {
        return (int) Math.max(1, Math.min(MAX_SECONDS, (until - now - 1) / 1000 + 1));
    }

    /** The client's packets meet the first of them first. */
    public abstract List<FlowRule> rules();

    /** The same path, with a group in place of each output that has a detour. */
    public abstract PathFlows withDetours(Detours available);

    /** The flows that carry what those groups send around a link. */
    public abstract List<FlowRule> detourRules();

    /** The index of the flow that the service's packets meet first. */
    public abstract int firstReply();
}
