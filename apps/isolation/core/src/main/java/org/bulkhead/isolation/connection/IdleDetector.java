package org.bulkhead.isolation.connection;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.southbound.api.FlowStats;

/**
 * Finds the connections that have gone idle, from their rules' counters. Both directions count together, so a one-way
 * stream keeps its way back.
 *
 * <p>Under load, large tables are seldom read. A connection without fresh counters is then assumed to be idle, as most
 * are. One that proves this wrong, by sending again, keeps its rules from then on until its counters have been read.
 *
 * <p>Removing rules costs as much as placing them, so a burst of connections would cause a second burst of removals. Connections therefore go
 * idle no faster than one a millisecond, or a little faster than new ones come.
 */
@RequiredArgsConstructor
public final class IdleDetector {
    private static final long UNREAD_MILLIS = 600_000;
    private static final long RECHECK_MILLIS = 1_000;
    private static final long MAX_PER_TICK = 1_000;
    /** However long idleSeconds is, a rule must be renewed in time. */
    private static final long LONGEST_WAIT_MILLIS = 300_000;

    private final EngineContext context;
    private final ConnectionTable table;
    /** If two cookies ever collide, one connection looks idle, and its next packet sets it up again. */
    private final Map<Long, ConnectionEntry> byIngressCookie = new HashMap<>();
    /** So that removals are as spread out as arrivals were. Those that have lost their rules leave it when due. */
    private final Queue<ConnectionEntry> byDue = new PriorityQueue<>(Comparator.comparingLong(entry -> entry.due));

    private long lastTick;
    private int arrivals;

    void watch(ConnectionEntry entry, long now) {
        byIngressCookie.put(entry.forwardCookie, entry);
        byIngressCookie.put(entry.reverseCookie, entry);
        if (entry.due == 0) {
            arrivals++;
            scheduleCheck(entry, entry.lastActive + limit(), now);
        }
    }

    void unwatch(ConnectionEntry entry) {
        byIngressCookie.remove(entry.forwardCookie, entry);
        byIngressCookie.remove(entry.reverseCookie, entry);
    }

    Optional<ConnectionEntry> enteringBy(long cookie) {
        return Optional.ofNullable(byIngressCookie.get(cookie));
    }

    /** Takes a rule's counter, and gives the connection whose packets meet that rule first. */
    Optional<ConnectionEntry> read(FlowStats report, long now) {
        ConnectionEntry entry = byIngressCookie.get(report.cookie);
        if (entry == null) {
            return Optional.empty();
        }
        boolean there = report.cookie == entry.forwardCookie;
        if (report.packets != (there ? entry.forwardPackets : entry.reversePackets)) {
            entry.lastActive = now;
            if (there && report.packets > 0) {
                table.markSent(entry, entry.decision, now);
            }
            entry.longLived |= (there ? entry.forwardPackets : entry.reversePackets) > 0;
            if (entry.pathType == PathType.BYPASS) { // Its way back to the firewall must stay open.
                table.find(entry.connection.fromAnyPort()).ifPresent(steered -> table.markActive(steered, now));
            }
        }
        entry.forwardPackets = there ? report.packets : entry.forwardPackets;
        entry.reversePackets = there ? entry.reversePackets : report.packets;
        entry.lastRead = now;
        return Optional.of(entry);
    }

    /** Passes each connection that is due for a check to one of the two consumers. */
    void tick(long now, Consumer<ConnectionEntry> idle, Consumer<ConnectionEntry> busy) {
        long allowance = Math.max(Math.min(now - lastTick, MAX_PER_TICK), arrivals + arrivals / 10);
        lastTick = now;
        arrivals = 0;
        while (allowance > 0 && !byDue.isEmpty() && byDue.peek().due < now) {
            ConnectionEntry entry = byDue.remove();
            entry.due = 0;
            if (entry.isDormant()) {
                continue;
            }
            boolean staysWithGrant =
                    (entry.pathType == PathType.PROACTIVE || entry.requester instanceof ProactiveInstaller)
                            && entry.decision.basis == Decision.Basis.GRANT;
            if (!staysWithGrant && isIdle(entry, now)) {
                allowance--;
                idle.accept(entry);
            } else {
                long next = (staysWithGrant ? now : entry.lastActive) + limit();
                scheduleCheck(entry, next >= now ? next : now + RECHECK_MILLIS, now);
                busy.accept(entry);
            }
        }
    }

    /** Call when {@code idleSeconds} may have changed. */
    public void reschedule() {
        List<ConnectionEntry> all = List.copyOf(byDue);
        byDue.clear();
        all.forEach(entry -> scheduleCheck(entry, Math.min(entry.due, entry.lastActive + limit()), entry.due));
    }

    private boolean isIdle(ConnectionEntry entry, long now) {
        long quiet = now - entry.lastActive;
        boolean lasting = entry.resumed || entry.pathType != PathType.EXACT;
        boolean seenQuiet = entry.lastRead - entry.lastActive >= limit() / 2;
        return quiet > limit() && (!lasting || seenQuiet || quiet > UNREAD_MILLIS);
    }

    private void scheduleCheck(ConnectionEntry entry, long time, long now) {
        entry.due = Math.min(time, now + LONGEST_WAIT_MILLIS);
        byDue.add(entry);
    }

    private long limit() {
        return context.settings().idleSeconds * 1000L;
    }
}
