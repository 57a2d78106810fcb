package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.flow.RuleReport;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.model.Bypass.End;
import org.bulkhead.isolation.model.Passage;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.path.PathRules;
import org.bulkhead.isolation.path.Placement;
import org.onosproject.net.flow.FlowRule;

/** The life of a connection's rules: placed, moved, renewed, and taken away when it is idle or no longer allowed. */
final class Paths {
    private static final int HELD_PER_CONNECTION = 128;
    private static final int HELD_IN_ALL = 16_384;
    /** A packet that comes to the controller this soon after its rules may just have outrun them. */
    private static final long REPAIR_MILLIS = 1_000;

    private static final long RENEW_MILLIS = (PathRules.MAX_SECONDS - 600) * 1000L;
    private static final long DRIFT_MILLIS = 3_000;

    private final Parts parts;
    private final Context context;
    private final ConnectionTable table;
    private final RuleInstaller installer;
    private final Planner planner;
    private final PathRules pathRules;
    private final Idleness idleness;
    private int held;
    private long refusals;
    private long shed;

    Paths(Parts parts, Planner planner, PathRules pathRules) {
        this.parts = parts;
        this.context = parts.context;
        this.table = parts.connections;
        this.installer = parts.installer;
        this.idleness = parts.idleness;
        this.planner = planner;
        this.pathRules = pathRules;
    }

    long refusals() {
        return refusals;
    }

    long shed() {
        return shed;
    }

    /** Gets a packet of the connection on its way, and sees to it that the next ones need no controller. */
    void carry(Tracked tracked, Frame frame, long now) {
        carry(tracked, frame, 0, now);
    }

    /** The same for a packet that has come as far as this hop. */
    void carry(Tracked tracked, Frame frame, int hop, long now) {
        Optional<Verdict> verdict = reviewOrEnd(tracked, now);
        if (verdict.isEmpty()) {
            return;
        }
        table.markActive(tracked, now);
        if (tracked.isDormant() && frame.hasTcpFlag(Frame.RST) && tracked.passage != Passage.STEERED) {
            // Nothing follows a reset, so it needs no rules.
            context.deliver(frame, station(tracked.isFromClient(frame) ? tracked.server : tracked.client));
            return;
        }
        if (tracked.isDormant() && table.isOverItsShare(tracked.account)) {
            shed++;
            return;
        }
        // On another route, or at another firewall, a packet must begin again.
        Route before = tracked.isDormant() ? null : tracked.placement.route;
        Runnable release = () -> context.deliver(
                tracked.placement.marking.mark(frame),
                tracked.routeOf(frame).stopAfter(tracked.placement.route == before ? hop : 0));
        // Switches cannot match a fragment's ports, so fragments come here even when no rule is missing.
        boolean missesRule = !frame.isFragment() && now - tracked.installedAt > REPAIR_MILLIS;
        if (tracked.isDormant() || tracked.state == Tracked.State.LIVE && missesRule) {
            place(tracked, verdict.get(), now);
        }
        if (tracked.state == Tracked.State.LIVE) {
            release.run();
        } else if (tracked.state == Tracked.State.INSTALLING && mayHoldMore(tracked)) {
            held++;
            tracked.held.add(release);
        }
    }

    /** Passes on a client's packet and places no rules, so that the answer comes to the controller too. */
    void carryWithoutRules(Tracked tracked, Frame frame, long now) {
        Optional<Verdict> verdict = reviewOrEnd(tracked, now);
        if (verdict.isEmpty() || !planner.areEndsPresent(tracked)) {
            return;
        }
        Plan plan = planner.plan(tracked, verdict.get(), now);
        if (plan.obstacle.isPresent()) {
            refuse(tracked, plan.obstacle.get());
            return;
        }
        tracked.verdict = verdict.get();
        tracked.lastActive = now;
        table.activate(tracked);
        table.makeDormant(tracked, context.settings().connectionQuota);
        context.deliver(plan.placement.marking.mark(frame), station(tracked.server));
    }

    /** Enters a connection that was established elsewhere. If it can have no rules yet, either end may ask again. */
    void resume(Tracked tracked, Verdict verdict, long now) {
        tracked.established = true;
        tracked.verdict = verdict;
        Plan plan = planner.plan(tracked, verdict, now);
        if (plan.obstacle.isEmpty() && planner.areEndsPresent(tracked)) {
            follow(plan, tracked, now);
        } else {
            table.activate(tracked);
            table.makeDormant(tracked, context.settings().connectionQuota);
        }
    }

    /** Brings connections in line with the policy, the grants, the bindings and the fabric as they are now. */
    void reconsider(List<Tracked> connections, long now) {
        for (Tracked tracked : connections) {
            reviewOrEnd(tracked, now)
                    .filter(verdict -> !tracked.isDormant())
                    .ifPresent(verdict -> adjust(tracked, verdict, now));
        }
    }

    void rerouteTheBroken(long now) {
        List<Tracked> broken = new ArrayList<>(table.active());
        broken.removeIf(planner::isOnCourse);
        reconsider(broken, now);
    }

    void onReports(List<RuleReport> reports, long now) {
        for (RuleReport report : reports) {
            Optional<Tracked> read = idleness.read(report, now);
            read.filter(Paths::countersShowAnswer)
                    .ifPresent(tracked -> parts.observations.noteAnswer(tracked.connection));
            // ONOS puts a lost rule back with its whole timeout, which would outlast the grant.
            read.filter(tracked -> now + report.secondsLeft * 1000 - DRIFT_MILLIS > tracked.verdict.until)
                    .ifPresent(tracked -> place(tracked, tracked.verdict, now));
        }
    }

    void tick(long now) {
        idleness.tick(now, idle -> rest(idle, End.IDLE, "it is idle"), busy -> {
            if (now - busy.installedAt > RENEW_MILLIS) {
                place(busy, busy.verdict, now);
            }
        });
    }

    void end(Tracked tracked) {
        end(tracked, End.REVOKED, "nothing allows it any more");
    }

    /** Installs the plan's rules in place of the connection's present ones, or refuses the connection. */
    void follow(Plan plan, Tracked tracked, long now) {
        if (plan.obstacle.isPresent()) {
            refuse(tracked, plan.obstacle.get());
            return;
        }
        if (tracked.isDormant()) {
            tracked.resumed = tracked.established;
            table.activate(tracked);
        }
        Placement placement = plan.placement;
        if (placement.route.firewall.isPresent()) {
            tracked.firewall = placement.route.firewall;
            parts.firewalls.use(tracked.connection.source, tracked.firewall.get());
        }
        removeRules(tracked, plan.rules);
        tracked.placement = placement;
        tracked.cookieThere = plan.rules.get(0).id().value();
        tracked.cookieBack = plan.rules.get(placement.firstBack()).id().value();
        idleness.watch(tracked, now);
        tracked.verdict = plan.verdict;
        tracked.installedAt = now;
        installer.install(plan.rules, index -> pathRules.rule(placement, index), new Outcome(tracked, placement));
    }

    /** Through a firewall no packet is seen, so there a TCP service's resets count as well. */
    private static boolean countersShowAnswer(Tracked tracked) {
        return tracked.verdict.basis == Verdict.Basis.AUDIT
                && tracked.packetsBack > 0
                && (tracked.connection.protocol != Protocol.TCP || tracked.passage == Passage.STEERED);
    }

    private Optional<Verdict> reviewOrEnd(Tracked tracked, long now) {
        Optional<Verdict> verdict = planner.review(context.policy(), tracked, now);
        if (verdict.isEmpty()
                && planner.permission(context.policy(), tracked, now).isPresent()) {
            end(tracked, End.INSPECTION_CHANGED, "its service has changed");
        } else if (verdict.isEmpty()) {
            end(tracked);
        }
        return verdict;
    }

    private void adjust(Tracked tracked, Verdict verdict, long now) {
        boolean sameRules = planner.keepsItsRules(context.policy(), tracked, verdict);
        tracked.verdict = verdict;
        if (!planner.areEndsPresent(tracked)) {
            rest(tracked, End.PATH_LOST, "an end was unplugged");
        } else if (tracked.passage == Passage.BYPASS && !planner.isOnCourse(tracked)) {
            end(
                    tracked,
                    planner.keepsItsFirewall(tracked) ? End.PATH_LOST : End.FIREWALL_CHANGED,
                    "its way has changed");
        } else if (!sameRules || !planner.keepsItsFirewall(tracked)) {
            place(tracked, verdict, now);
        } else if (!planner.isOnCourse(tracked)) {
            Plan plan = planner.plan(tracked, verdict, now);
            // With nowhere else to go the rules stay: a switch that has only lost its controller still forwards.
            if (plan.route().isPresent()) {
                follow(plan, tracked, now);
            }
        }
    }

    private void place(Tracked tracked, Verdict verdict, long now) {
        if (planner.areEndsPresent(tracked)) {
            follow(planner.plan(tracked, verdict, now), tracked, now);
        }
    }

    private void refuse(Tracked tracked, String reason) {
        refusals++;
        context.alert(
                "refusal",
                station(tracked.client),
                tracked.connection.source + " to " + tracked.connection.target() + " was refused: " + reason);
        if (tracked.established) {
            rest(tracked, End.REFUSED, reason);
        } else {
            end(tracked, End.REFUSED, reason);
        }
    }

    private void rest(Tracked tracked, End cause, String reason) {
        if (tracked.passage == Passage.BYPASS) {
            end(tracked, cause, reason); // It is the firewall that remembers the connection.
        } else if (!tracked.isDormant()) {
            withdraw(tracked, cause, reason);
            table.makeDormant(tracked, context.settings().connectionQuota);
        }
    }

    private void end(Tracked tracked, End cause, String reason) {
        withdraw(tracked, cause, reason);
        table.remove(tracked);
    }

    private void withdraw(Tracked tracked, End cause, String reason) {
        removeRules(tracked, List.of());
        dropHeld(tracked);
        Tracked.Sponsor sponsor = tracked.sponsor;
        tracked.sponsor = null;
        if (sponsor != null) {
            sponsor.lost(tracked, cause, reason);
        }
    }

    /** Leaves those that the next rules overwrite in place, so that there is no gap. */
    private void removeRules(Tracked tracked, List<FlowRule> next) {
        if (tracked.placement != null) {
            idleness.unwatch(tracked);
            List<FlowRule> obsolete = new ArrayList<>(pathRules.of(tracked.placement));
            obsolete.removeAll(next);
            installer.remove(obsolete);
            tracked.placement = null;
        }
    }

    private boolean mayHoldMore(Tracked tracked) {
        return tracked.held.isEmpty() || tracked.held.size() < HELD_PER_CONNECTION && held < HELD_IN_ALL;
    }

    private void dropHeld(Tracked tracked) {
        held -= tracked.held.size();
        tracked.held.clear();
    }

    private Station station(String binding) {
        return parts.bindings.find(binding).orElseThrow().station;
    }

    private final class Outcome implements RuleInstaller.Listener {
        private final Tracked tracked;
        private final Placement placement;

        Outcome(Tracked tracked, Placement placement) {
            this.tracked = tracked;
            this.placement = placement;
        }

        @Override
        public void installed() {
            if (tracked.placement == placement) {
                table.makeLive(tracked);
                tracked.held.forEach(Runnable::run);
                dropHeld(tracked);
                if (tracked.sponsor != null) {
                    tracked.sponsor.placed(tracked);
                }
            }
        }

        @Override
        public void refused(String reason) {
            if (tracked.placement == placement) {
                refuse(tracked, reason);
            }
        }
    }
}
