package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.bulkhead.common.Problem;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.api.Steerer;
import org.bulkhead.isolation.model.Bypass;
import org.bulkhead.isolation.model.Firewall;
import org.bulkhead.isolation.model.Passage;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.path.PathRules;
import org.bulkhead.isolation.path.Placement;
import org.onosproject.net.flow.FlowRule;

/** What a steerer may do to the engine. */
public final class Steerage {
    private final Parts parts;
    private final Planner planner;
    private final Paths paths;
    private final PathRules pathRules;

    Steerage(Parts parts, Planner planner, Paths paths, PathRules pathRules) {
        this.parts = parts;
        this.planner = planner;
        this.paths = paths;
        this.pathRules = pathRules;
    }

    public void attach(Steerer steerer) {
        if (parts.firewalls.steerer().isPresent()) {
            throw Problem.conflict("another app is steering already");
        }
        parts.firewalls.setSteerer(steerer);
    }

    public void detach(long now) {
        parts.firewalls.setSteerer(null);
        setFirewalls(Set.of(), now);
    }

    public boolean isAttached(Steerer steerer) {
        return parts.firewalls.steerer().equals(Optional.of(steerer));
    }

    public void setFirewalls(Set<Firewall> firewalls, long now) {
        parts.firewalls.name(firewalls, now);
        reconsider(now);
    }

    public void reconsider(long now) {
        List<Tracked> misled = new ArrayList<>(parts.connections.active());
        misled.removeIf(planner::keepsItsFirewall);
        paths.reconsider(misled, now);
    }

    /** Throws a problem that says why there can be no bypass. */
    public Bypass plan(Connection connection, long now) {
        Tracked tracked = draft(connection, now);
        Plan plan = plan(tracked, now);
        return view(plan.verdict, plan.placement, plan.rules);
    }

    /** Throws like {@link #plan}. Otherwise exactly one of the two is called later. */
    public void bypass(Connection connection, Consumer<Bypass> placed, Consumer<Problem> failed, long now) {
        Tracked tracked = draft(connection, now);
        Plan plan = plan(tracked, now);
        tracked.sponsor = new Tracked.Sponsor() {
            private boolean confirmed;

            @Override
            public void placed(Tracked same) {
                if (!confirmed) {
                    confirmed = true;
                    placed.accept(view(same.verdict, same.placement, pathRules.of(same.placement)));
                }
            }

            @Override
            public void lost(Tracked same, Bypass.End cause, String reason) {
                if (!confirmed) {
                    failed.accept(Problem.conflict(reason));
                } else if (same.firewall.isPresent()) {
                    parts.firewalls.steerer().ifPresent(steerer -> steerer.bypassEnded(connection, cause));
                }
            }
        };
        paths.follow(plan, tracked, now);
    }

    public void endBypass(Connection connection) {
        parts.connections
                .find(connection)
                .filter(tracked -> tracked.passage == Passage.BYPASS)
                .ifPresent(tracked -> {
                    tracked.firewall = Optional.empty(); // The steerer needs no news of what it asked for.
                    paths.end(tracked);
                });
    }

    private Tracked draft(Connection connection, long now) {
        Tracked steered = parts.connections
                .find(connection.fromAnyPort())
                .filter(tracked -> tracked.passage == Passage.STEERED && !tracked.isDormant())
                .orElseThrow(() -> Problem.conflict(connection + " is not being steered"));
        if (parts.connections.find(connection).isPresent()
                || parts.connections.find(connection.reverse()).isPresent()) {
            throw Problem.conflict(connection + " has rules of its own already");
        }
        Tracked bypass = new Tracked(connection, Passage.BYPASS, steered.client, steered.server, steered.account, now);
        bypass.firewall = steered.firewall;
        return bypass;
    }

    private Plan plan(Tracked tracked, long now) {
        Verdict verdict = planner.review(parts.context.policy(), tracked, now)
                .orElseThrow(
                        () -> Problem.conflict(tracked.connection + " is not to a stateful service that it may use"));
        Plan plan = planner.plan(tracked, verdict, now);
        if (plan.obstacle.isPresent()) {
            throw Problem.conflict(plan.obstacle.get());
        }
        return plan;
    }

    private static Bypass view(Verdict verdict, Placement placement, List<FlowRule> rules) {
        return new Bypass(placement.connection, verdict.service.orElseThrow(), placement.route, rules);
    }
}
