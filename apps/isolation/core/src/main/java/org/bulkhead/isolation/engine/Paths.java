package org.bulkhead.isolation.engine;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.flow.RuleReport;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.model.Trace;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.path.PathRules;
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
    private final SetMultimap<Long, Tracked> byIngressCookie = HashMultimap.create(16, 1);
    private int held;
    private long refusals;

    Paths(Parts parts, Planner planner) {
        this.parts = parts;
        this.context = parts.context;
        this.table = parts.connections;
        this.installer = parts.installer;
        this.planner = planner;
    }

    long refusals() {
        return refusals;
    }

    /** Gets a packet of the connection to its other end, and sees to it that the next ones need no controller. */
    void carry(Tracked tracked, Frame frame, long now) {
        Optional<Verdict> verdict = planner.review(context.policy(), tracked, now);
        if (verdict.isEmpty()) {
            end(tracked);
            return;
        }
        tracked.lastActive = now;
        boolean fromClient = frame.source().equals(tracked.connection.source);
        Station to = station(fromClient ? tracked.server : tracked.client);
        if (tracked.isDormant() && frame.hasTcpFlag(Frame.RST)) {
            context.deliver(frame, to); // Nothing follows a reset, so it needs no rules.
            return;
        }
        // Switches cannot match a fragment's ports, so fragments come here even when no rule is missing.
        boolean missesRule = !frame.isFragment() && now - tracked.installedAt > REPAIR_MILLIS;
        if (tracked.isDormant() || tracked.state == Tracked.State.LIVE && missesRule) {
            place(tracked, verdict.get(), now);
        }
        if (tracked.state == Tracked.State.LIVE) {
            context.deliver(frame, to);
        } else if (tracked.state == Tracked.State.INSTALLING && mayHoldMore(tracked)) {
            held++;
            tracked.held.add(() -> context.deliver(frame, fromClient ? tracked.route.to : tracked.route.from));
        }
    }

    /** Brings connections in line with the policy, the grants, the bindings and the fabric as they are now. */
    void reconsider(List<Tracked> connections, long now) {
        for (Tracked tracked : connections) {
            Optional<Verdict> verdict = planner.review(context.policy(), tracked, now);
            if (verdict.isEmpty()) {
                end(tracked);
            } else if (!tracked.isDormant()) {
                adjust(tracked, verdict.get(), now);
            }
        }
    }

    void rerouteTheBroken(long now) {
        List<Tracked> broken = new ArrayList<>(table.active());
        broken.removeIf(planner::isOnCourse);
        reconsider(broken, now);
    }

    void onReports(List<RuleReport> reports, long now) {
        for (RuleReport report : reports) {
            for (Tracked tracked : List.copyOf(byIngressCookie.get(report.cookie))) {
                boolean there = report.cookie == tracked.cookieThere();
                if (report.packets != (there ? tracked.packetsThere : tracked.packetsBack)) {
                    tracked.lastActive = now;
                }
                tracked.packetsThere = there ? report.packets : tracked.packetsThere;
                tracked.packetsBack = there ? tracked.packetsBack : report.packets;
                // ONOS puts a lost rule back with its whole timeout, which would outlast the grant.
                if (now + report.secondsLeft * 1000 - DRIFT_MILLIS > tracked.verdict.until) {
                    place(tracked, tracked.verdict, now);
                }
            }
        }
    }

    /** Idleness is judged for both directions together, so a one-way stream keeps its way back. */
    void sweep(long now) {
        for (Tracked tracked : table.active()) {
            if (now - tracked.lastActive > context.settings().idleSeconds * 1000L) {
                rest(tracked);
            } else if (now - tracked.installedAt > RENEW_MILLIS) {
                place(tracked, tracked.verdict, now);
            }
        }
    }

    void end(Tracked tracked) {
        withdraw(tracked);
        table.remove(tracked);
    }

    private void adjust(Tracked tracked, Verdict verdict, long now) {
        boolean sameEnd = verdict.until == tracked.verdict.until;
        tracked.verdict = verdict;
        if (!planner.areEndsPresent(tracked)) {
            rest(tracked);
        } else if (!sameEnd) {
            place(tracked, verdict, now);
        } else if (!planner.isOnCourse(tracked)) {
            Trace plan = planner.plan(tracked, verdict, now);
            // With nowhere else to go the rules stay: a switch that has only lost its controller still forwards.
            if (plan.route.isPresent()) {
                follow(plan, tracked, now);
            }
        }
    }

    private void place(Tracked tracked, Verdict verdict, long now) {
        if (planner.areEndsPresent(tracked)) {
            follow(planner.plan(tracked, verdict, now), tracked, now);
        }
    }

    private void follow(Trace plan, Tracked tracked, long now) {
        if (plan.obstacle.isPresent()) {
            refuse(tracked, plan.obstacle.get());
            return;
        }
        if (tracked.isDormant()) {
            table.activate(tracked);
        }
        replaceRules(tracked, plan.rules);
        tracked.verdict = plan.verdict;
        tracked.route = plan.route.orElseThrow();
        tracked.installedAt = now;
        installer.install(plan.rules, new RuleInstaller.Listener() {
            @Override
            public void installed() {
                if (tracked.rules == plan.rules) {
                    tracked.state = Tracked.State.LIVE;
                    tracked.established = true;
                    tracked.held.forEach(Runnable::run);
                    dropHeld(tracked);
                }
            }

            @Override
            public void refused(String reason) {
                if (tracked.rules == plan.rules) {
                    refuse(tracked, reason);
                }
            }
        });
    }

    private void refuse(Tracked tracked, String reason) {
        refusals++;
        context.alert(
                "refusal",
                station(tracked.client),
                tracked.connection.source + " to " + tracked.connection.target() + " was refused: " + reason);
        if (tracked.established) {
            rest(tracked);
        } else {
            end(tracked);
        }
    }

    private void rest(Tracked tracked) {
        if (!tracked.isDormant()) {
            withdraw(tracked);
            table.makeDormant(tracked, context.settings().connectionQuota);
        }
    }

    private void withdraw(Tracked tracked) {
        replaceRules(tracked, List.of());
        dropHeld(tracked);
    }

    private void replaceRules(Tracked tracked, List<FlowRule> rules) {
        if (!tracked.rules.isEmpty()) {
            byIngressCookie.remove(tracked.cookieThere(), tracked);
            byIngressCookie.remove(tracked.cookieBack(), tracked);
            List<FlowRule> obsolete = new ArrayList<>(tracked.rules);
            obsolete.removeAll(rules); // A rule with the same match is overwritten in place, with no gap.
            installer.remove(obsolete);
        }
        tracked.rules = rules;
        if (!rules.isEmpty()) {
            byIngressCookie.put(tracked.cookieThere(), tracked);
            byIngressCookie.put(tracked.cookieBack(), tracked);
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
}
