package org.bulkhead.isolation.engine;

import java.util.Collection;
import java.util.Optional;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Verdict;

/** Takes up the connections of an earlier engine. Its rules say only what to ask: each is judged as if it were new. */
final class Heir {
    private final Parts parts;
    private final Planner planner;
    private final Paths paths;

    Heir(Parts parts, Planner planner, Paths paths) {
        this.parts = parts;
        this.planner = planner;
        this.paths = paths;
    }

    /** Most come in both directions. One that a grant or rule allows goes before one that only audit mode does. */
    void inherit(Collection<Connection> directions, long now) {
        directions.forEach(direction -> take(direction, true, now));
        directions.forEach(direction -> take(direction, false, now));
    }

    private void take(Connection connection, boolean onlyIfDecided, long now) {
        if (parts.connections.covering(connection).isPresent()
                || connection.protocol.hasPorts()
                        && parts.connections.covering(connection.reverse()).isPresent()) {
            return;
        }
        Verdict verdict = parts.judge.judge(parts.context.policy(), connection, now);
        Optional<Binding> client = parts.deviceFor(connection.source);
        Optional<Binding> server = parts.deviceFor(connection.destination);
        if (!verdict.allows() || onlyIfDecided && verdict.decidedBy.isEmpty() || client.isEmpty() || server.isEmpty()) {
            return;
        }
        Tracked tracked = planner.draft(connection, verdict, client.get(), server.get(), now);
        // Rules for any client port say nothing of the ports in use, if the service no longer has such rules.
        boolean fits = connection.sourcePort != Connection.ANY_PORT || tracked.passage.coversAnyPort();
        if (fits && planner.review(parts.context.policy(), tracked, now).isPresent()) {
            paths.resume(tracked, verdict, now);
        }
    }
}
