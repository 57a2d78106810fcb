package org.bulkhead.fwoffload.tracking;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.fwoffload.table.BypassEntry;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.southbound.api.FlowStats;
import org.onosproject.net.DeviceId;

/** Finds the bypass that a switch's counters are about. A connection's next bypass has the same cookies as its last. */
final class BypassCounterIndex {
    /** For how many reviews a removed rule's final counts are waited for. */
    private static final int MAX_REVIEWS = 10;

    private final Map<BypassEntry, BypassCounter> byEntry = new HashMap<>();
    private final Table<DeviceId, Long, BypassCounter> running = HashBasedTable.create();
    private final Table<DeviceId, Long, BypassCounter> stopped = HashBasedTable.create();
    private final Map<BypassCounter, Integer> waited = new HashMap<>();

    void start(BypassEntry entry, Bypass bypass) {
        BypassCounter counter = new BypassCounter(entry, bypass);
        byEntry.put(entry, counter);
        counter.cookies().forEach(cookie -> running.put(counter.device, cookie, counter));
    }

    void stop(BypassEntry entry) {
        BypassCounter counter = byEntry.remove(entry);
        if (counter != null) {
            waited.put(counter, 0);
            for (long cookie : counter.cookies()) {
                running.remove(counter.device, cookie);
                stopped.put(counter.device, cookie, counter);
            }
        }
    }

    Set<DeviceId> switches() {
        return Set.copyOf(running.rowKeySet());
    }

    /** Takes a whole table's counters by cookie, and returns the bypass counters on that switch. */
    List<BypassCounter> polled(DeviceId device, Map<Long, FlowStats> table) {
        running.row(device).forEach((cookie, counter) -> counter.take(cookie, table.get(cookie)));
        return List.copyOf(Set.copyOf(running.row(device).values()));
    }

    Optional<BypassCounter> removed(DeviceId device, FlowStats last) {
        Optional<BypassCounter> counter = Optional.ofNullable(stopped.remove(device, last.cookie))
                .or(() -> Optional.ofNullable(running.get(device, last.cookie)));
        counter.ifPresent(found -> found.take(last.cookie, last));
        return counter;
    }

    void review() {
        waited.replaceAll((counter, reviews) -> reviews + 1);
        waited.values().removeIf(reviews -> reviews > MAX_REVIEWS);
        stopped.values().removeIf(counter -> !waited.containsKey(counter));
    }
}
