package org.bulkhead.fwoffload.live;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.Entry;
import org.bulkhead.fwoffload.table.OffloadPolicy;
import org.bulkhead.fwoffload.table.Offloader;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.fwoffload.table.Switches;
import org.bulkhead.isolation.api.Bypass;
import org.onosproject.net.DeviceId;

/** Has isolation carry out what the offloader decides, and brings the switches' counts back to it. */
final class Bypasses implements Switches {
    private static final String REFUSED = "refused";

    final Offloader offloader;
    final Holds holds = new Holds();
    final Gauges gauges = new Gauges();
    private final Paths paths;
    private final Records records;
    private final Traffic traffic;

    Bypasses(Settings settings, OffloadPolicy policy, Paths paths, Records records, Traffic traffic) {
        this.paths = paths;
        this.records = records;
        this.traffic = traffic;
        offloader = new Offloader(settings, policy, this);
    }

    @Override
    public void plan(Entry entry) {
        paths.plan(entry.record.connection, (bypass, refusal, now) -> {
            if (bypass == null) {
                refused(entry, refusal, now);
            } else {
                offloader.planned(entry, bypass.service, route(bypass), now);
            }
        });
    }

    @Override
    public void install(Entry entry) {
        Tracked tracked = records.open(entry.record.connection).orElseThrow();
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
            gauges.start(entry, bypass);
            offloader.installed(entry, tracked.route, now);
            if (!isCurrent(entry)) {
                gauges.stop(entry);
            }
        });
    }

    @Override
    public void remove(Entry entry, String cause) {
        paths.remove(entry.record.connection);
        gauges.stop(entry);
    }

    /** Isolation has taken the record's bypass away. */
    void lost(ConnectionRecord record, String cause, long now) {
        Entry entry = record.entry().orElseThrow();
        offloader.failed(entry, cause, now);
        gauges.stop(entry);
    }

    void polled(DeviceId device, Map<Long, Reading> table, long now) {
        gauges.polled(device, table).forEach(gauge -> count(gauge, now));
    }

    void ruleRemoved(DeviceId device, long cookie, Reading last, long now) {
        gauges.removed(device, cookie, last).ifPresent(gauge -> count(gauge, now));
    }

    private void count(Gauge gauge, long now) {
        long before = gauge.entry.record.bypassedBytes();
        offloader.polled(gauge.entry, gauge.packets(), gauge.bytes(), now);
        traffic.add(0, gauge.entry.record.bypassedBytes() - before, now);
    }

    private void refused(Entry entry, String refusal, long now) {
        if (isCurrent(entry)) {
            records.open(entry.record.connection).orElseThrow().refusal = refusal;
            offloader.failed(entry, REFUSED, now);
        }
    }

    private static boolean isCurrent(Entry entry) {
        return entry.record.entry().orElse(null) == entry;
    }

    private static List<String> route(Bypass bypass) {
        return bypass.rules.stream()
                .map(rule -> rule.deviceId().toString())
                .distinct()
                .collect(Collectors.toList());
    }
}
