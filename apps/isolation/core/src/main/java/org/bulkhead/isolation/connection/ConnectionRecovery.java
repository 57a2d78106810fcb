package org.bulkhead.isolation.connection;

import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.pipeline.Pipeline;
import org.bulkhead.net.api.FiveTuple;
import org.onosproject.net.flow.FlowRule;

/** Recovers the previous leader's connections from its flows. Each is evaluated as if it were new. */
@RequiredArgsConstructor
public final class ConnectionRecovery {

    private final EngineContext context;
    private final PermitIssuer permits;
    private final Pipeline pipeline;
    private final ConnectionTable table;
    private final PathPlanner planner;
    private final ConnectionManager connectionManager;

    /** Most connections come in both directions. One that a grant or rule allows goes before one that only audit mode does. */
    public void recover(Collection<FlowRule> rules, long now) {
        Set<FiveTuple> directions = rules.stream()
                .flatMap(rule -> pipeline.connectionOf(rule).stream())
                .collect(Collectors.toSet());
        directions.forEach(direction -> take(direction, true, now));
        directions.forEach(direction -> take(direction, false, now));
    }

    private void take(FiveTuple connection, boolean onlyIfDecided, long now) {
        if (table.covering(connection).isPresent()
                || connection.protocol.hasPorts()
                        && table.covering(connection.reverse()).isPresent()) {
            return;
        }
        permits.find(context.policy(), connection, now)
                .filter(permit -> !onlyIfDecided || permit.decision.decidedBy.isPresent())
                .ifPresent(permit -> {
                    ConnectionEntry entry = planner.draft(permit, now);
                    // Rules for any client port say nothing of the ports in use, if the service no longer has such
                    // rules.
                    if (connection.sourcePort != FiveTuple.ANY_PORT || entry.pathType.coversAnyPort()) {
                        connectionManager.resume(entry, permit, now);
                    }
                });
    }
}
