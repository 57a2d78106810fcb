package org.bulkhead.isolation.connection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.api.Bypass.End;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.NeighbourPairs;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.pipeline.PathFlows;
import org.bulkhead.isolation.pipeline.Pipeline;
import org.bulkhead.isolation.routing.FirewallTable;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowStats;

/** Installs, reroutes and renews a connection's flows, and removes them when it is idle or no longer allowed. */
@RequiredArgsConstructor
public final class ConnectionManager {
    /** A packet that comes to the controller this soon after its rules may just have outrun them. */
    private static final long REPAIR_MILLIS = 1_000;

    private static final long RENEW_MILLIS = (PathFlows.MAX_SECONDS - 600) * 1000L;
    private static final long DRIFT_MILLIS = 3_000;

    private final HeldPackets held = new HeldPackets();
    private final List<ConnectionEntry> unconfirmed = new ArrayList<>();

    @Getter
    private long refusals;

    @Getter
    private long shed;

    private final EngineContext context;
    private final BindingTable bindings;
    private final PermitIssuer permits;
    private final ObservationTable observations;
    private final FirewallTable firewalls;
    private final ConnectionTable table;
    private final FlowReconciler reconciler;
    private final Pipeline pipeline;
    private final PathPlanner planner;
    private final IdleDetector idleDetector;
    private final NeighbourPairs neighbours;
    private final ConnectionDetours detours;

    /** Forwards a packet of the connection, and installs flows for the next ones. */
    public void forward(ConnectionEntry entry, Frame frame, long now) {
        forward(entry, frame, 0, now);
    }

    /** The same for a packet that has come as far as this hop. */
    public void forward(ConnectionEntry entry, Frame frame, int hop, long now) {
        Optional<Permit> permit = reviewOrEnd(entry, now);
        if (permit.isEmpty()) {
            return;
        }
        table.markActive(entry, now);
        if (entry.isFromClient(frame)) {
            table.markSent(entry, permit.get().decision, now);
        }
        if (entry.isDormant() && frame.hasTcpFlag(Frame.RST) && planner.isDirect(entry)) {
            // Nothing follows a reset, so it needs no rules.
            context.deliver(frame, station(entry.isFromClient(frame) ? entry.server : entry.client));
            return;
        }
        if (entry.isDormant() && table.exceedsFairShare(entry.account)) {
            shed++;
            return;
        }
        // On another route, or at another firewall, a packet must begin again.
        Route before = entry.isDormant() ? null : entry.flows.route;
        Runnable release = () -> context.deliver(
                entry.flows.marking.mark(frame), entry.routeOf(frame).stopAfter(entry.flows.route == before ? hop : 0));
        // Switches cannot match a fragment's ports, so fragments come here even when no rule is missing.
        boolean missesRule = !frame.isFragment() && now - entry.installedAt > REPAIR_MILLIS;
        if (entry.isDormant() || entry.state == ConnectionEntry.State.LIVE && missesRule) {
            place(entry, permit.get(), now);
        }
        if (entry.state == ConnectionEntry.State.LIVE) {
            release.run();
        } else if (entry.state == ConnectionEntry.State.INSTALLING) {
            held.hold(entry, release);
        }
    }

    /** Passes on a client's packet and places no rules, so that the answer comes to the controller too. */
    public void forwardWithoutFlows(ConnectionEntry entry, Frame frame, long now) {
        Optional<Permit> permit = reviewOrEnd(entry, now);
        if (permit.isEmpty() || !planner.areEndsPresent(entry)) {
            return;
        }
        PathPlan plan = planner.plan(entry, permit.get(), now);
        if (plan.obstacle.isPresent()) {
            refuse(entry, plan.obstacle.get());
            return;
        }
        entry.decision = permit.get().decision;
        entry.lastActive = now;
        entry.lastSent = now;
        table.activate(entry);
        table.makeDormant(entry, context.settings().connectionQuota);
        context.deliver(plan.flows.marking.mark(frame), station(entry.server));
    }

    /** Enters a connection that was established elsewhere. If it can have no rules yet, either end may ask again. */
    void resume(ConnectionEntry entry, Permit permit, long now) {
        entry.established = true;
        entry.decision = permit.decision;
        PathPlan plan = planner.plan(entry, permit, now);
        if (plan.obstacle.isEmpty() && planner.areEndsPresent(entry)) {
            install(plan, entry, now);
        } else {
            remember(entry, permit);
        }
    }

    /** Enters an established connection without flows of its own. */
    void remember(ConnectionEntry entry, Permit permit) {
        entry.established = true;
        entry.decision = permit.decision;
        table.activate(entry);
        table.makeDormant(entry, context.settings().connectionQuota);
    }

    /** Brings connections in line with the policy, the grants, the bindings and the topology as they are now. */
    public void reconsider(List<ConnectionEntry> connections, long now) {
        for (ConnectionEntry entry : connections) {
            reviewOrEnd(entry, now)
                    .filter(permit -> !entry.isDormant())
                    .ifPresent(permit -> adjust(entry, permit, now));
        }
    }

    public void rerouteBroken(long now) {
        List<ConnectionEntry> broken = new ArrayList<>(table.active());
        broken.removeIf(planner::isRouteIntact);
        reconsider(broken, now);
    }

    public void onReports(List<FlowStats> reports, long now) {
        for (FlowStats report : reports) {
            Optional<ConnectionEntry> read = idleDetector.read(report, now);
            read.filter(ConnectionManager::countersShowAnswer)
                    .ifPresent(entry -> observations.noteAnswer(entry.connection));
            read.filter(entry -> detours.areDue(entry, now)).ifPresent(entry -> renew(entry, now));
            // ONOS puts a lost rule back with its whole timeout, which would outlast the grant.
            read.filter(entry -> now + report.secondsLeft * 1000 - DRIFT_MILLIS > entry.decision.until)
                    .ifPresent(entry -> renew(entry, now));
        }
    }

    public void tick(long now) {
        unconfirmed.stream().filter(entry -> !entry.isDormant()).forEach(entry -> renew(entry, now));
        unconfirmed.clear();
        idleDetector.tick(now, idle -> suspend(idle, End.IDLE, "it is idle"), busy -> {
            if (now - busy.installedAt > RENEW_MILLIS) {
                renew(busy, now);
            }
        });
    }

    public void end(ConnectionEntry entry) {
        end(entry, End.REVOKED, "nothing allows it any more");
    }

    /** Installs the plan's rules in place of the connection's present ones, or refuses the connection. */
    void install(PathPlan plan, ConnectionEntry entry, long now) {
        if (plan.obstacle.isPresent()) {
            refuse(entry, plan.obstacle.get());
            return;
        }
        if (entry.isDormant()) {
            entry.resumed = entry.established;
            entry.trackedSince = 0; // The tracker misses its packets from now on.
            table.activate(entry);
        }
        entry.stopMoving(reconciler);
        PathFlows flows = detours.install(entry, plan.flows, now);
        if (flows.route.firewall.isPresent()) {
            entry.firewall = flows.route.firewall;
            firewalls.use(entry.connection.source, entry.firewall.get());
        }
        idleDetector.unwatch(entry);
        entry.flows = flows;
        entry.forwardCookie = plan.rules.get(0).id().value();
        entry.reverseCookie = plan.rules.get(flows.firstReply()).id().value();
        idleDetector.watch(entry, now);
        entry.decision = plan.permit.decision;
        entry.neighbours = neighbours.acquire(plan.permit, entry.neighbours);
        entry.installedAt = now;
        entry.desired = reconciler.replace(
                entry.desired, flows.rules(), index -> flows.rules().get(index), new InstallListener(entry));
    }

    /** Through a firewall or a router no packet is seen, so there a TCP service's resets count as well. */
    private static boolean countersShowAnswer(ConnectionEntry entry) {
        return entry.decision.basis == Decision.Basis.AUDIT
                && entry.reversePackets > 0
                && (entry.connection.protocol != Protocol.TCP
                        || entry.pathType == PathType.STEERED
                        || !entry.flows.route.gateways().isEmpty());
    }

    /** The permit under which the connection may go on in the way that it does. */
    public Optional<Permit> review(ConnectionEntry entry, long now) {
        return review(context.policy(), permits, entry, now);
    }

    /** The same under another policy and other grants, for a change that has yet to be made. */
    public Optional<Permit> review(Policy policy, PermitIssuer issuer, ConnectionEntry entry, long now) {
        return issuer.renew(policy, entry.connection, entry.client, entry.server, now)
                .filter(permit -> pipeline.allows(permit, entry.pathType));
    }

    private Optional<Permit> reviewOrEnd(ConnectionEntry entry, long now) {
        Optional<Permit> permit = permits.renew(context.policy(), entry.connection, entry.client, entry.server, now);
        if (permit.isEmpty()) {
            end(entry);
            if (!context.policy().auditMode.isEmpty()) {
                table.revoked.add(entry.connection, now);
            }
        } else if (!pipeline.allows(permit.get(), entry.pathType)) {
            end(entry, End.INSPECTION_CHANGED, "its service has changed");
            return Optional.empty();
        }
        return permit;
    }

    private void renew(ConnectionEntry entry, long now) {
        reviewOrEnd(entry, now).ifPresent(permit -> place(entry, permit, now));
    }

    private void adjust(ConnectionEntry entry, Permit permit, long now) {
        boolean sameRules = planner.keepsFlows(context.policy(), entry, permit);
        entry.decision = permit.decision;
        if (!planner.areEndsPresent(entry)) {
            suspend(entry, End.PATH_LOST, "an end was unplugged");
        } else if (entry.pathType == PathType.BYPASS && !planner.isRouteIntact(entry)) {
            end(entry, planner.keepsFirewall(entry) ? End.PATH_LOST : End.FIREWALL_CHANGED, "its way has changed");
        } else if (!sameRules || !planner.keepsFirewall(entry)) {
            place(entry, permit, now);
        } else if (!planner.isRouteIntact(entry)) {
            PathPlan plan = planner.plan(entry, permit, now);
            // With nowhere else to go the rules stay: a switch that has only lost its controller still forwards.
            if (plan.route().isPresent()) {
                install(plan, entry, now);
            }
        }
    }

    private void place(ConnectionEntry entry, Permit permit, long now) {
        if (planner.areEndsPresent(entry)) {
            install(planner.plan(entry, permit, now), entry, now);
        }
    }

    private void refuse(ConnectionEntry entry, String reason) {
        refusals++;
        context.alert(
                "refusal",
                station(entry.client),
                entry.connection.source + " to " + entry.connection.target() + " was refused: " + reason);
        if (entry.established) {
            suspend(entry, End.REFUSED, reason);
        } else {
            end(entry, End.REFUSED, reason);
        }
    }

    private void suspend(ConnectionEntry entry, End cause, String reason) {
        if (entry.pathType == PathType.BYPASS) {
            end(entry, cause, reason); // It is the firewall that remembers the connection.
        } else if (!entry.isDormant()) {
            withdraw(entry, cause, reason);
            table.makeDormant(entry, context.settings().connectionQuota);
        }
    }

    private void end(ConnectionEntry entry, End cause, String reason) {
        withdraw(entry, cause, reason);
        table.remove(entry);
    }

    private void withdraw(ConnectionEntry entry, End cause, String reason) {
        entry.announceEnd(context);
        if (entry.flows != null) {
            idleDetector.unwatch(entry);
            reconciler.withdraw(entry.desired);
            detours.withdraw(entry);
            entry.stopMoving(reconciler);
            neighbours.release(entry.neighbours);
            entry.neighbours = List.of();
            entry.flows = null;
            entry.desired = null;
        }
        held.drop(entry);
        ConnectionEntry.Requester requester = entry.requester;
        entry.requester = null;
        if (requester != null) {
            requester.lost(entry, cause, reason);
        }
    }

    private Station station(String binding) {
        return bindings.find(binding).orElseThrow().station;
    }

    @RequiredArgsConstructor
    private final class InstallListener implements FlowReconciler.Listener {
        private final ConnectionEntry entry;

        @Override
        public void installed() {
            entry.announce(context, entry::snapshot);
            table.makeLive(entry);
            held.release(entry);
            if (entry.requester != null) {
                entry.requester.placed(entry);
            }
        }

        @Override
        public void refused(String reason) {
            refuse(entry, reason);
        }

        @Override
        public void unanswered(String reason) {
            if (entry.established && entry.pathType != PathType.BYPASS) {
                unconfirmed.add(entry); // The switch may still be forwarding it.
            } else {
                refused(reason);
            }
        }
    }
}
