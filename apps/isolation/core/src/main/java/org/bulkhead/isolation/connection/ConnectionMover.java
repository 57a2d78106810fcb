package org.bulkhead.isolation.connection;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.pipeline.PathFlows;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.southbound.api.DesiredFlows;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/**
 * Gives a connection with flows of its own another route without loss. The flows that only the new route has come first. Then the shared ones are overwritten, and the old ones go last.
 */
@RequiredArgsConstructor
public final class ConnectionMover {
    /** New connections would otherwise wait behind a drain. */
    private static final int MOVES_PER_TICK = 20;
    /** For the packets under way, and for a switch's cache. */
    private static final long LINGER_MILLIS = 1_000;

    private final Topology topology;
    private final ConnectionTable table;
    private final PathPlanner planner;
    private final ConnectionManager connectionManager;
    private final FlowReconciler reconciler;
    private final Set<ConnectionEntry> toDrain = new LinkedHashSet<>();
    private final List<Move> moves = new ArrayList<>();

    /** Does nothing if the connection has ended or that path has failed meanwhile. */
    public void move(FiveTuple connection, List<ConnectPoint> path, String reason, long now) {
        table.find(connection)
                .filter(this::isSettled)
                .ifPresent(entry -> topology.follow(entry.flows.route.from, entry.flows.route.to, path)
                        .filter(route -> entry.flows.route.gateways().isEmpty() && cannotLoop(entry.flows.route, route))
                        .flatMap(route -> connectionManager
                                .review(entry, now)
                                .map(permit -> planner.along(route.explained(reason, List.of()), entry, permit, now)))
                        .ifPresent(plan -> start(entry, plan)));
    }

    /** Has those that cross a drained link moved, over the next ticks. */
    public void drain() {
        if (!topology.drained().isEmpty()) {
            table.active().stream().filter(this::crossesDrained).forEach(toDrain::add);
        }
    }

    public boolean takesFramesFrom(ConnectPoint trunk) {
        return Stream.concat(
                        table.active().stream().map(entry -> entry.flows.route),
                        moves.stream().map(move -> move.before.route))
                .anyMatch(route -> route.hops.stream().anyMatch(hop -> hop.in.equals(trunk)));
    }

    public void tick(long now) {
        moves.removeIf(move -> !move.advance(now));
        for (ConnectionEntry entry :
                ImmutableList.copyOf(Iterables.limit(Iterables.consumingIterable(toDrain), MOVES_PER_TICK))) {
            if (isSettled(entry) && crossesDrained(entry)) {
                connectionManager
                        .review(entry, now)
                        .map(permit -> planner.plan(entry, permit, false, now))
                        .ifPresent(plan -> start(entry, plan));
            }
        }
    }

    private void start(ConnectionEntry entry, PathPlan plan) {
        if (plan.obstacle.isEmpty()) {
            moves.add(new Move(entry, plan));
        }
    }

    private boolean isSettled(ConnectionEntry entry) {
        return entry.state == ConnectionEntry.State.LIVE && entry.movingFlows == null && planner.isRouteIntact(entry);
    }

    private boolean crossesDrained(ConnectionEntry entry) {
        return entry.flows.route.hops.stream()
                .anyMatch(hop -> topology.isTrusted(hop.out) && !topology.isUsable(hop.out));
    }

    /** Switches overwrite their flows in any order. That is safe if the routes pass the links that they share in the same order. */
    private static boolean cannotLoop(Route one, Route other) {
        return Iterables.elementsEqual(
                Iterables.filter(one.trunks(), other.trunks()::contains),
                Iterables.filter(other.trunks(), one.trunks()::contains));
    }

    private static List<FlowRule> onlyIn(PathFlows these, PathFlows others) {
        List<FlowRule> rules = new ArrayList<>(these.rules());
        rules.removeAll(others.rules());
        return rules;
    }

    private final class Move implements FlowReconciler.Listener {
        private final ConnectionEntry entry;
        private final PathPlan plan;
        private final PathFlows before;
        private DesiredFlows own;
        private boolean ready;
        private boolean refused;
        /** The switches that have yet to confirm the new route. Null until it has been sent. */
        private Set<DeviceId> unconfirmed;

        private long ends = Long.MAX_VALUE;

        Move(ConnectionEntry entry, PathPlan plan) {
            this.entry = entry;
            this.plan = plan;
            before = entry.flows;
            List<FlowRule> added = onlyIn(plan.flows, before);
            ready = added.isEmpty();
            hold(added, this);
        }

        @Override
        public void installed() {
            ready = true;
        }

        @Override
        public void refused(String reason) {
            refused = true;
        }

        /** Returns whether it goes on. Any other change to the connection ends it. */
        boolean advance(long now) {
            if (entry.movingFlows != own) {
                return false;
            }
            if (unconfirmed == null && ready && !refused) {
                switchOver(now);
            } else if (unconfirmed != null && unconfirmed.isEmpty()) {
                ends = Math.min(ends, now + LINGER_MILLIS);
            }
            if (refused || now >= ends) {
                entry.stopMoving(reconciler);
            }
            return entry.movingFlows != null;
        }

        private void switchOver(long now) {
            Optional<PathPlan> latest = connectionManager
                    .review(entry, now)
                    .filter(any -> topology.isIntact(plan.flows.route))
                    .map(permit -> planner.along(plan.flows.route, entry, permit, now))
                    .filter(found -> found.obstacle.isEmpty());
            refused = latest.isEmpty();
            latest.ifPresent(found -> {
                connectionManager.install(found, entry, now);
                // Nothing has been sent since those were withdrawn, so they never leave their switches.
                hold(onlyIn(before, found.flows), reason -> {});
                unconfirmed = new HashSet<>(Lists.transform(found.flows.route.hops, Hop::device));
                List.copyOf(unconfirmed)
                        .forEach(device -> reconciler.whenSettled(device, () -> unconfirmed.remove(device)));
            });
        }

        private void hold(List<FlowRule> rules, FlowReconciler.Listener listener) {
            own = reconciler.replace(null, rules, listener);
            entry.movingFlows = own;
        }
    }
}
