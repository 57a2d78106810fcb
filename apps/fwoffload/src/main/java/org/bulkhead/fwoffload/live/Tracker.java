package org.bulkhead.fwoffload.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.fwoffload.learn.Learner;
import org.bulkhead.fwoffload.policy.Policies;
import org.bulkhead.fwoffload.pool.Pool;
import org.bulkhead.fwoffload.sflow.Sample;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.Offloader;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;

/** Follows each connection from its firewall's first report to its end. One thread tells it all that happens. */
public final class Tracker {
    private static final String FIREWALL_LOST = "firewall-lost";
    private static final String MOVED = "moved";
    private static final String REVOKED = Bypass.End.REVOKED.toString();
    /** These ends are inferred, and the firewall can show them to be wrong. */
    private static final Set<String> UNCERTAIN_ENDS = Set.of(Offloader.IDLE, REVOKED, MOVED);
    /** A revoked bypass can go a moment before the rules beneath it, and firewalls count once a second or less. */
    private static final long SETTLE_MILLIS = 5_000;

    final Pool pool;
    final Records records = new Records();
    final Traffic traffic;
    final Bypasses bypasses;
    final Vetoes vetoes;
    final Learner learner;
    /** How many connections each firewall's agent had no room for. */
    final Map<String, Long> lost = new HashMap<>();

    private final Paths paths;
    private final Offloader offloader;

    public Tracker(Settings settings, Pool pool, Paths paths, Vetoes vetoes, Learner learner, long now) {
        this.pool = pool;
        this.paths = paths;
        this.vetoes = vetoes;
        this.learner = learner;
        traffic = new Traffic(now);
        bypasses = new Bypasses(settings, Policies.create(settings, learner), paths, records, traffic);
        offloader = bypasses.offloader;
    }

    public void configure(Settings settings, long now) {
        learner.configure(settings);
        offloader.configure(settings, Policies.create(settings, learner), now);
    }

    public void limit(Map<String, Integer> rulesBySwitch, long now) {
        offloader.limit(rulesBySwitch, now);
    }

    /** Takes a firewall's report, and gives the answer to it. */
    public ObjectNode report(String firewall, Report report, long now) {
        long session = pool.heard(firewall, report.more, now);
        lost.put(firewall, report.lost);
        report.items.forEach(item -> take(firewall, item, now));
        return Json.object()
                .put("session", Long.toString(session))
                .set("hold", Json.strings(bypasses.holds.due(firewall, now)));
    }

    public void sampled(Sample sample, long now) {
        records.openEitherWay(sample.connection)
                .filter(tracked -> tracked.believes(sample, now))
                .ifPresent(tracked -> offloader.sampled(tracked.record, sample.bytes, sample.rate, now));
    }

    /** The switches whose tables must be read. */
    public Set<DeviceId> switchesToPoll() {
        return bypasses.gauges.switches();
    }

    public void polled(DeviceId device, Map<Long, Reading> byCookie, long now) {
        bypasses.polled(device, byCookie, now);
    }

    public void ruleRemoved(DeviceId device, long cookie, Reading last, long now) {
        bypasses.ruleRemoved(device, cookie, last, now);
    }

    public void bypassEnded(FiveTuple connection, Bypass.End cause, long now) {
        records.open(connection).filter(found -> found.record.isOffloaded()).ifPresent(tracked -> {
            bypasses.lost(tracked.record, cause.toString(), now);
            if (cause == Bypass.End.REVOKED) {
                end(tracked, REVOKED, now);
            }
        });
    }

    public void firewallLost(String firewall, long now) {
        endAll(records.open(), tracked -> tracked.firewall.equals(firewall), FIREWALL_LOST, now);
    }

    /** The device now has this firewall, or none if it is null. */
    public void moved(IpAddress device, String firewall, long now) {
        endAll(records.openOf(device), tracked -> !tracked.firewall.equals(firewall), MOVED, now);
    }

    /** Asks for a bypass, which follows if the connection is established and there is room. */
    public JsonNode request(FiveTuple connection, long now) {
        Tracked tracked = records.openEitherWay(connection)
                .orElseThrow(() -> Problem.notFound("no firewall has accepted " + connection));
        if (tracked.record.isVetoed()) {
            throw Problem.conflict(connection + " has been vetoed");
        }
        if (paths.needsEveryPacket(tracked.record.connection)) {
            throw Problem.conflict("the inspection of " + tracked.service + " is application, so it is never bypassed");
        }
        offloader.request(tracked.record, now);
        return tracked.toJson(now);
    }

    public JsonNode veto(FiveTuple connection, String by, String reason, long now) {
        // First, so that the bypass goes even if there is no room to remember why.
        records.openEitherWay(connection).ifPresent(tracked -> offloader.veto(tracked.record));
        return vetoes.add(connection, by, reason, now);
    }

    /** Call once a second. No one sees the close of a bypassed connection, so a long silence must stand for it. */
    public void review(long quietMillis, long now) {
        Predicate<Tracked> isQuiet = tracked -> tracked.bypassed
                && tracked.record.entry().isEmpty()
                && now - tracked.record.lastActive() >= quietMillis;
        endAll(records.open(), isQuiet, Offloader.IDLE, now);
        pool.review(records::hasOpen, now);
        vetoes.expire(connection -> records.openEitherWay(connection).isPresent(), now);
        bypasses.gauges.review();
    }

    private void take(String firewall, Report.Item item, long now) {
        Tracked tracked = records.find(firewall, item.id).orElse(null);
        if (tracked != null && item.connection != null && !item.connection.equals(tracked.record.connection)) {
            end(tracked, Report.End.EXPIRED.toString(), now); // Its id has gone to another connection.
            tracked = null;
        }
        if (tracked != null && isSettling(tracked, now)) {
            tracked.settledBytes = item.bytes;
        }
        long counted = tracked == null ? 0 : tracked.record.firewallBytes();
        if (tracked == null || tracked.record.endCause().isPresent()) {
            if (!mayOpen(firewall, item, tracked, now)) {
                return;
            }
            tracked = open(firewall, item, tracked, now);
        }
        traffic.add(Math.max(0, item.bytes - counted), 0, now);
        tracked.bypassed |= item.held;
        if (item.end.isPresent()) {
            end(tracked, item.packets, item.bytes, item.end.get().toString(), now);
            return;
        }
        offloader.counted(tracked.record, item.packets, item.bytes, now);
        if (item.established) {
            offloader.established(tracked.record, now);
        }
    }

    private static boolean isSettling(Tracked tracked, long now) {
        return tracked.record.endCause().equals(Optional.of(REVOKED)) && now - tracked.record.ended() < SETTLE_MILLIS;
    }

    /** A firewall's word counts only for its own devices, or an entry left from earlier could open a bypass. */
    private boolean mayOpen(String firewall, Report.Item item, Tracked ended, long now) {
        if (item.connection == null || records.open().size() >= Records.MAX_OPEN) {
            return false;
        }
        if (ended != null) {
            String cause = ended.record.endCause().orElseThrow();
            boolean spoke = item.bytes > Math.max(ended.record.firewallBytes(), ended.settledBytes);
            if (!cause.equals(FIREWALL_LOST) && !(spoke && UNCERTAIN_ENDS.contains(cause))) {
                return false;
            }
        }
        return pool.vouches(firewall, item.connection.source, now);
    }

    private Tracked open(String firewall, Report.Item item, Tracked ended, long now) {
        // The ports are in use again, so the connection that had them is over.
        records.open(item.connection).ifPresent(earlier -> end(earlier, Report.End.CLOSED.toString(), now));
        ConnectionRecord record = offloader.accepted(item.connection, item.firstPacketBytes, now);
        if (vetoes.covers(item.connection) || ended != null && ended.record.isVetoed()) {
            offloader.veto(record);
        }
        Tracked tracked = ended;
        if (tracked == null) {
            tracked = new Tracked(
                    firewall, item.id, paths.serviceOf(item.connection).orElse(null), record);
        } else {
            tracked.resume(record);
        }
        records.add(tracked);
        return tracked;
    }

    private void endAll(Collection<Tracked> among, Predicate<Tracked> which, String cause, long now) {
        List<Tracked> ending = among.stream().filter(which).collect(Collectors.toList());
        ending.forEach(tracked -> end(tracked, cause, now));
    }

    private void end(Tracked tracked, String cause, long now) {
        end(tracked, 0, 0, cause, now);
    }

    private void end(Tracked tracked, long packets, long bytes, String cause, long now) {
        if (tracked.record.endCause().isEmpty()) {
            offloader.ended(tracked.record, packets, bytes, cause, now);
            records.retire(tracked);
            learner.learn(tracked.record);
        }
    }
}
