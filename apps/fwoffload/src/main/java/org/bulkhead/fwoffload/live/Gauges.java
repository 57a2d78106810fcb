package org.bulkhead.fwoffload.live;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.fwoffload.table.Entry;
import org.bulkhead.isolation.api.Bypass;
import org.onosproject.net.DeviceId;

/** Finds the bypass that a switch's counters are about. A connection's next bypass has the same cookies as its last. */
final class Gauges {
    /** For how many reviews a removed rule's final counts are waited for. */
    private static final int PATIENCE = 10;

    private final Map<Entry, Gauge> byEntry = new HashMap<>();
    private final Table<DeviceId, Long, Gauge> running = HashBasedTable.create();
    private final Table<DeviceId, Long, Gauge> stopped = HashBasedTable.create();
    private final Map<Gauge, Integer> waited = new HashMap<>();

    void start(Entry entry, Bypass bypass) {
        Gauge gauge = new Gauge(entry, bypass);
        byEntry.put(entry, gauge);
        gauge.cookies().forEach(cookie -> running.put(gauge.device, cookie, gauge));
    }

    void stop(Entry entry) {
        Gauge gauge = byEntry.remove(entry);
        if (gauge != null) {
            waited.put(gauge, 0);
            for (long cookie : gauge.cookies()) {
                running.remove(gauge.device, cookie);
                stopped.put(gauge.device, cookie, gauge);
            }
        }
    }

    Set<DeviceId> switches() {
        return Set.copyOf(running.rowKeySet());
    }

    /** Takes a whole table's counters by cookie, and gives the gauges on that switch. */
    List<Gauge> polled(DeviceId device, Map<Long, Reading> table) {
        running.row(device).forEach((cookie, gauge) -> gauge.take(cookie, table.get(cookie)));
        return List.copyOf(Set.copyOf(running.row(device).values()));
    }

    Optional<Gauge> removed(DeviceId device, long cookie, Reading last) {
        Optional<Gauge> gauge = Optional.ofNullable(stopped.remove(device, cookie))
                .or(() -> Optional.ofNullable(running.get(device, cookie)));
        gauge.ifPresent(found -> found.take(cookie, last));
        return gauge;
    }

    void review() {
        waited.replaceAll((gauge, reviews) -> reviews + 1);
        waited.values().removeIf(reviews -> reviews > PATIENCE);
        stopped.values().removeIf(gauge -> !waited.containsKey(gauge));
    }
}
