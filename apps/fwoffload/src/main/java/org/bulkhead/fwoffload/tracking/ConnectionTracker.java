package org.bulkhead.fwoffload.tracking;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.fwoffload.api.FirewallReport;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.OffloadEvent;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.api.Veto;
import org.bulkhead.fwoffload.learn.ElephantLearner;
import org.bulkhead.fwoffload.policy.OffloadPolicies;
import org.bulkhead.fwoffload.pool.FirewallPool;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.Offloader;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.southbound.api.FlowStats;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;

/** Follows each connection from its firewall's first report to its end. All calls belong on one thread. */
public final class ConnectionTracker {
    /** Called on the tracker's thread. The snapshot takes the time, and is made only if someone needs it. */
    public interface Listener {
        void changed(OffloadEvent.Type type, LongFunction<InspectedConnection> snapshot);
    }

    private static final String FIREWALL_LOST = "firewall-lost";
    private static final String MOVED = "moved";
    private static final String REVOKED = Bypass.End.REVOKED.toString();
    /** These ends are inferred, and the firewall can show them to be wrong. */
    private static final Set<String> UNCERTAIN_ENDS = Set.of(Offloader.IDLE, REVOKED, MOVED);
    /** A revoked bypass can go a moment before the rules beneath it, and firewalls count once a second or less. */
    private static final long SETTLE_MILLIS = 5_000;

    final FirewallPool pool;
    final TrackedConnections records = new TrackedConnections();
    final TrafficHistory traffic;
    final BypassInstaller bypasses;
    final VetoTable vetoes;
    final ElephantLearner learner;
    /** How many connections each firewall's agent had no room for. */
    final Map<String, Long> lost = new HashMap<>();

    private final BypassPaths paths;
    private final Offloader offloader;

    public ConnectionTracker(
            OffloadSettings settings,
            FirewallPool pool,
            BypassPaths paths,
            VetoTable vetoes,
            ElephantLearner learner,
            Listener listener,
            long now) {
        this.pool = pool;
        this.paths = paths;
        this.vetoes = vetoes;
        this.learner = learner;
        traffic = new TrafficHistory(now);
        bypasses = new BypassInstaller(
                settings, OffloadPolicies.create(settings, learner), paths, records, traffic, listener);
        offloader = bypasses.offloader;
    }

    public void configure(OffloadSettings settings, long now) {
        learner.configure(settings);
        offloader.configure(settings, OffloadPolicies.create(settings, learner), now);
    }

    public void limit(Map<String, Integer> rulesBySwitch, long now) {
        offloader.limit(rulesBySwitch, now);
    }

    /** Takes a firewall's report, and gives the answer to it. */
    public FirewallReport.Reply report(String firewall, FirewallReport report, long now) {
        long session = pool.recordReport(firewall, report.more, now);
        pool.setUtilisation(firewall, Optional.ofNullable(report.utilisationPercent));
        lost.put(firewall, report.lost);
        report.connections.forEach(item -> take(firewall, item, now));
        return new FirewallReport.Reply(Long.toString(session), bypasses.holds.due(firewall, now));
    }

    public void sampled(FlowRecord sample, long now) {
        sample.connection()
                .flatMap(records::openEitherWay)
                .filter(tracked -> tracked.acceptsSample(sample, now))
                .ifPresent(tracked -> offloader.sampled(tracked.record, sample.bytes, sample.samplingRate, now));
    }

    /** The switches whose tables must be read. */
    public Set<DeviceId> switchesToPoll() {
        return bypasses.counters.switches();
    }

    public void polled(DeviceId device, Map<Long, FlowStats> byCookie, long now) {
        bypasses.polled(device, byCookie, now);
    }

    public void ruleRemoved(DeviceId device, FlowStats last, long now) {
        bypasses.ruleRemoved(device, last, now);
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
    public InspectedConnection request(FiveTuple connection, long now) {
        TrackedConnection tracked = records.openEitherWay(connection)
                .orElseThrow(() -> ApiException.notFound("no firewall has accepted " + connection));
        if (tracked.record.isVetoed()) {
            throw ApiException.conflict(connection + " has been vetoed");
        }
        if (paths.needsEveryPacket(tracked.record.connection)) {
            throw ApiException.conflict(
                    "the inspection of " + tracked.service + " is application, so it is never bypassed");
        }
        offloader.request(tracked.record, now);
        return tracked.snapshot(now);
    }

    public Veto veto(FiveTuple connection, String by, String reason, long now) {
        // First, so that the bypass goes even if the table of vetoes is full.
        records.openEitherWay(connection).ifPresent(tracked -> offloader.veto(tracked.record));
        return vetoes.add(connection, by, reason, now);
    }

    /** Call once a second. No one sees the close of a bypassed connection, so a long silence must stand for it. */
    public void review(long quietMillis, long now) {
        Predicate<TrackedConnection> isQuiet = tracked -> tracked.bypassed
                && tracked.record.entry().isEmpty()
                && now - tracked.record.lastActive() >= quietMillis;
        endAll(records.open(), isQuiet, Offloader.IDLE, now);
        pool.review(records::hasOpen, now);
        vetoes.expire(connection -> records.openEitherWay(connection).isPresent(), now);
        bypasses.counters.review();
    }

    /** Those that ended by this time are in the flow history now. */
    public void markArchived(long endedBy) {
        records.ended().forEach(tracked -> tracked.archived |= tracked.record.ended() <= endedBy);
    }

    private void take(String firewall, FirewallReport.Item item, long now) {
        TrackedConnection tracked = records.find(firewall, item.id).orElse(null);
        if (tracked != null && item.connection() != null && !item.connection().equals(tracked.record.connection)) {
            end(tracked, FirewallReport.End.EXPIRED.toString(), now); // Its id has gone to another connection.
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
        if (item.end != null) {
            end(tracked, item.packets, item.bytes, item.end.toString(), now);
            return;
        }
        offloader.counted(tracked.record, item.packets, item.bytes, now);
        if (item.established) {
            offloader.established(tracked.record, now);
        }
    }

    private static boolean isSettling(TrackedConnection tracked, long now) {
        return tracked.record.endCause().equals(Optional.of(REVOKED)) && now - tracked.record.ended() < SETTLE_MILLIS;
    }

    /** A firewall's report counts only for its own devices, or an entry left from earlier could open a bypass. */
    private boolean mayOpen(String firewall, FirewallReport.Item item, TrackedConnection ended, long now) {
        if (item.connection() == null || records.open().size() >= TrackedConnections.MAX_OPEN) {
            return false;
        }
        if (ended != null) {
            String cause = ended.record.endCause().orElseThrow();
            boolean grew = item.bytes > Math.max(ended.record.firewallBytes(), ended.settledBytes);
            if (!cause.equals(FIREWALL_LOST) && !(grew && UNCERTAIN_ENDS.contains(cause))) {
                return false;
            }
        }
        return pool.confirmAssignment(firewall, item.connection().source, now);
    }

    private TrackedConnection open(String firewall, FirewallReport.Item item, TrackedConnection ended, long now) {
        // The ports are in use again, so the connection that had them is over.
        records.open(item.connection()).ifPresent(earlier -> end(earlier, FirewallReport.End.CLOSED.toString(), now));
        ConnectionRecord record = offloader.accepted(item.connection(), item.firstPacketBytes, now);
        if (vetoes.covers(item.connection()) || ended != null && ended.record.isVetoed()) {
            offloader.veto(record);
        }
        TrackedConnection tracked = ended;
        if (tracked == null) {
            tracked = new TrackedConnection(
                    firewall, item.id, paths.serviceOf(item.connection()).orElse(null), record);
        } else {
            tracked.resume(record);
        }
        records.add(tracked);
        return tracked;
    }

    private void endAll(
            Collection<TrackedConnection> among, Predicate<TrackedConnection> which, String cause, long now) {
        List<TrackedConnection> ending = among.stream().filter(which).collect(Collectors.toList());
        ending.forEach(tracked -> end(tracked, cause, now));
    }

    private void end(TrackedConnection tracked, String cause, long now) {
        end(tracked, 0, 0, cause, now);
    }

    private void end(TrackedConnection tracked, long packets, long bytes, String cause, long now) {
        if (tracked.record.endCause().isEmpty()) {
            offloader.ended(tracked.record, packets, bytes, cause, now);
            records.retire(tracked);
            learner.learn(tracked.record);
        }
    }
}
