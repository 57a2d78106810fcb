package org.bulkhead.isolation.connection;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.pipeline.PathFlows;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onosproject.net.flow.FlowRule;

/**
 * Gives a connection of the exact pipeline detours once it has proved to be long-lived. They take more flows than its
 * path does, and most connections are over before a link could fail.
 */
@RequiredArgsConstructor
public final class ConnectionDetours {
    /** New connections would otherwise wait behind the flows that one poll causes. */
    private static final int CHANGES_PER_SECOND = 200;
    /** The rest of a table is left to the flows that packets cannot do without. */
    private static final double TABLE_SHARE = 0.5;

    private final Detours detours;
    private final PathPlanner planner;
    private final FlowReconciler reconciler;
    private long second;
    private int changes;

    /** Whether the connection should be placed again now, for other detours than it has. */
    boolean areDue(ConnectionEntry entry, long now) {
        changes = now / 1000 == second ? changes : 0;
        second = now / 1000;
        boolean due = isEligible(entry)
                && changes < CHANGES_PER_SECOND
                && planner.isRouteIntact(entry)
                && !entry.flows.withDetours(detours).detours.equals(entry.flows.detours);
        changes += due ? 1 : 0;
        return due;
    }

    /** Installs the detours of a path, and returns it with the groups that lead to them. It works without them. */
    PathFlows install(ConnectionEntry entry, PathFlows plain, long now) {
        if (!isEligible(entry)) {
            return plain;
        }
        PathFlows flows = plain.withDetours(detours);
        List<FlowRule> rules = flows.detourRules();
        boolean fit = rules.stream()
                .map(FlowRule::deviceId)
                .allMatch(device -> reconciler.count(device) < TABLE_SHARE * reconciler.capacity(device, now));
        entry.detourFlows = reconciler.replace(entry.detourFlows, fit ? rules : List.of(), reason -> remove(entry));
        return flows;
    }

    /** For a connection that loses its flows. Its next ones begin without detours. */
    void withdraw(ConnectionEntry entry) {
        entry.longLived = false;
        remove(entry);
    }

    private void remove(ConnectionEntry entry) {
        if (entry.detourFlows != null) {
            reconciler.withdraw(entry.detourFlows);
            entry.detourFlows = null;
        }
    }

    /** A detour would lead past a firewall, and a bypass ends with its path. */
    private static boolean isEligible(ConnectionEntry entry) {
        return entry.longLived && (entry.pathType == PathType.EXACT || entry.pathType == PathType.PROACTIVE);
    }
}
