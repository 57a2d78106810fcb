package org.bulkhead.fwoffload.tracking;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.fwoffload.api.OffloadEvent;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.table.BypassEntry;
import org.bulkhead.fwoffload.table.BypassWriter;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.OffloadPolicy;
import org.bulkhead.fwoffload.table.Offloader;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.southbound.api.FlowStats;
import org.onosproject.net.DeviceId;

/** Has isolation carry out what the offloader decides, and brings the switches' counts back to it. */
final class BypassInstaller implements BypassWriter {
    private static final String REFUSED = "refused";

    final Offloader offloader;
    final HoldQueue holds = new HoldQueue();
    final BypassCounterIndex counters = new BypassCounterIndex();
    private final BypassPaths paths;
    private final TrackedConnections records;
    private final TrafficHistory traffic;
    private final ConnectionTracker.Listener listener;
    /** The bypasses whose start the listener has been told of. */
    private final Map<BypassEntry, TrackedConnection> announced = new HashMap<>();

    BypassInstaller(
            OffloadSettings settings,
            OffloadPolicy policy,
            BypassPaths paths,
            TrackedConnections records,
            TrafficHistory traffic,
            ConnectionTracker.Listener listener) {
        this.listener = listener;
        this.paths = paths;
        this.records = records;
        this.traffic = traffic;
        offloader = new Offloader(settings, policy, this);
    }

    @Override
    public void plan(BypassEntry entry) {
        paths.plan(entry.record.connection, (bypass, refusal, now) -> {
            if (bypass == null) {
                refused(entry, refusal, now);
            } else {
                offloader.planned(entry, bypass.service, route(bypass), now);
            }
        });
    }

    @Override
    public void install(BypassEntry entry) {
        TrackedConnection tracked = records.open(entry.record.connection).orElseThrow();
        holds.begin(tracked);
        paths.install(entry.record.connection, (bypass, refusal, now) -> {
            if (bypass == null) {
                refused(entry, refusal, now);
                return;
            }
            tracked.bypassed = true;
            tracked.route = route(bypass);
            tracked.setupMillis = now - entry.decided;
            tracked.refusal = null;
            counters.start(entry, bypass);
            offloader.installed(entry, tracked.route, now);
            if (isCurrent(entry)) {
                announced.put(entry, tracked);
                listener.changed(OffloadEvent.Type.OFFLOAD_ADDED, tracked::snapshot);
            } else {
                counters.stop(entry);
            }
        });
    }

    @Override
    public void remove(BypassEntry entry, String cause) {
        paths.remove(entry.record.connection);
        removed(entry);
    }

    /** Isolation has taken the record's bypass away. */
    void lost(ConnectionRecord record, String cause, long now) {
        BypassEntry entry = record.entry().orElseThrow();
        offloader.failed(entry, cause, now);
        removed(entry);
    }

    void polled(DeviceId device, Map<Long, FlowStats> table, long now) {
        counters.polled(device, table).forEach(counter -> count(counter, now));
    }

    void ruleRemoved(DeviceId device, FlowStats last, long now) {
        counters.removed(device, last).ifPresent(counter -> count(counter, now));
    }

    private void removed(BypassEntry entry) {
        counters.stop(entry);
        TrackedConnection tracked = announced.remove(entry);
        if (tracked != null) {
            listener.changed(OffloadEvent.Type.OFFLOAD_REMOVED, tracked::snapshot);
        }
    }

    private void count(BypassCounter counter, long now) {
        long before = counter.entry.record.bypassedBytes();
        offloader.polled(counter.entry, counter.packets(), counter.bytes(), now);
        traffic.add(0, counter.entry.record.bypassedBytes() - before, now);
    }

    private void refused(BypassEntry entry, String refusal, long now) {
        if (isCurrent(entry)) {
            records.open(entry.record.connection).orElseThrow().refusal = refusal;
            offloader.failed(entry, REFUSED, now);
        }
    }

    private static boolean isCurrent(BypassEntry entry) {
        return entry.record.entry().orElse(null) == entry;
    }

    private static List<String> route(Bypass bypass) {
        return bypass.rules.stream()
                .map(rule -> rule.deviceId().toString())
                .distinct()
                .collect(Collectors.toList());
    }
}
