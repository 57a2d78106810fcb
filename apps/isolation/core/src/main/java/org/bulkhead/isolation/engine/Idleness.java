package org.bulkhead.isolation.engine;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.bulkhead.common.flow.RuleReport;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.model.Passage;
import org.bulkhead.isolation.model.Verdict;

/**
 * Finds the connections that have gone idle, from their rules' counters. Both directions count together, so a one-way
 * stream keeps its way back.
 *
 * <p>Under load, large tables are seldom read. A connection of which nothing is heard is then taken for idle, as most
 * are. One that proves this wrong, by sending again, keeps its rules from then on until its counters have been read.
 *
 * <p>Removing rules costs as much as placing them, so a burst would come back as an echo. Connections therefore go
 * idle no faster than one a millisecond, or a little faster than new ones come.
 */
final class Idleness {
    private static final long UNREAD_MILLIS = 600_000;
    private static final long AGAIN_MILLIS = 1_000;
    private static final long MOST_AT_ONCE = 1_000;
    /** However long idleSeconds is, a rule must be renewed in time. */
    private static final long LONGEST_WAIT_MILLIS = 300_000;

    private final Context context;
    private final ConnectionTable table;
    /** If two cookies ever collide, one connection looks idle, and its next packet sets it up again. */
    private final Map<Long, Tracked> byIngressCookie = new HashMap<>();
    /** So that removals are as spread out as arrivals were. Those that have lost their rules leave it when due. */
    private final Queue<Tracked> byDue = new PriorityQueue<>(Comparator.comparingLong(tracked -> tracked.due));

    private long lastTick;
    private int arrivals;

    Idleness(Context context, ConnectionTable table) {
        this.context = context;
        this.table = table;
    }

    void watch(Tracked tracked, long now) {
        byIngressCookie.put(tracked.cookieThere, tracked);
        byIngressCookie.put(tracked.cookieBack, tracked);
        if (tracked.due == 0) {
            arrivals++;
            lookAgain(tracked, tracked.lastActive + limit(), now);
        }
    }

    void unwatch(Tracked tracked) {
        byIngressCookie.remove(tracked.cookieThere, tracked);
        byIngressCookie.remove(tracked.cookieBack, tracked);
    }

    /** Takes a rule's counter, and gives the connection whose packets meet that rule first. */
    Optional<Tracked> read(RuleReport report, long now) {
        Tracked tracked = byIngressCookie.get(report.cookie);
        if (tracked == null) {
            return Optional.empty();
        }
        boolean there = report.cookie == tracked.cookieThere;
        if (report.packets != (there ? tracked.packetsThere : tracked.packetsBack)) {
            tracked.lastActive = now;
            if (tracked.passage == Passage.BYPASS) { // Its way back to the firewall must stay open.
                table.find(tracked.connection.fromAnyPort()).ifPresent(steered -> table.markActive(steered, now));
            }
        }
        tracked.packetsThere = there ? report.packets : tracked.packetsThere;
        tracked.packetsBack = there ? tracked.packetsBack : report.packets;
        tracked.lastRead = now;
        return Optional.of(tracked);
    }

    /** Hands each connection that is due for a look to one of the two. */
    void tick(long now, Consumer<Tracked> idle, Consumer<Tracked> busy) {
        long allowance = Math.max(Math.min(now - lastTick, MOST_AT_ONCE), arrivals + arrivals / 10);
        lastTick = now;
        arrivals = 0;
        while (allowance > 0 && !byDue.isEmpty() && byDue.peek().due < now) {
            Tracked tracked = byDue.remove();
            tracked.due = 0;
            if (tracked.isDormant()) {
                continue;
            }
            boolean staysWithGrant =
                    tracked.passage == Passage.PROACTIVE && tracked.verdict.basis == Verdict.Basis.GRANT;
            if (!staysWithGrant && isIdle(tracked, now)) {
                allowance--;
                idle.accept(tracked);
            } else {
                long next = (staysWithGrant ? now : tracked.lastActive) + limit();
                lookAgain(tracked, next >= now ? next : now + AGAIN_MILLIS, now);
                busy.accept(tracked);
            }
        }
    }

    /** Call when {@code idleSeconds} may have changed. */
    void reschedule() {
        List<Tracked> all = List.copyOf(byDue);
        byDue.clear();
        all.forEach(tracked -> lookAgain(tracked, Math.min(tracked.due, tracked.lastActive + limit()), tracked.due));
    }

    private boolean isIdle(Tracked tracked, long now) {
        long quiet = now - tracked.lastActive;
        boolean lasting = tracked.resumed || tracked.passage != Passage.EXACT;
        boolean seenQuiet = tracked.lastRead - tracked.lastActive >= limit() / 2;
        return quiet > limit() && (!lasting || seenQuiet || quiet > UNREAD_MILLIS);
    }

    private void lookAgain(Tracked tracked, long time, long now) {
        tracked.due = Math.min(time, now + LONGEST_WAIT_MILLIS);
        byDue.add(tracked);
    }

    private long limit() {
        return context.settings().idleSeconds * 1000L;
    }
}
