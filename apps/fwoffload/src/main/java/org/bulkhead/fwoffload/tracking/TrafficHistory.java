package org.bulkhead.fwoffload.tracking;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.fwoffload.api.OffloadStatus.Slot;

/** The bytes that went through firewalls and past them: since the start, and in each slot of the last ten minutes. */
@RequiredArgsConstructor
final class TrafficHistory {
    /** Several readings long, so that a steady transfer makes a steady chart. */
    private static final long SLOT_MILLIS = 5_000;

    private static final int SLOTS = 120;

    private final long since;
    private final NavigableMap<Long, Slot> slots = new TreeMap<>();
    private long firewallBytes;
    private long bypassedBytes;

    void add(long firewall, long bypassed, long now) {
        firewallBytes += firewall;
        bypassedBytes += bypassed;
        Slot before = slot(now / SLOT_MILLIS);
        slots.put(
                now / SLOT_MILLIS,
                new Slot(before.firewallBytes + firewall, before.bypassedBytes + bypassed, before.start));
        if (slots.size() > SLOTS) {
            slots.pollFirstEntry();
        }
    }

    OffloadStatus.Traffic snapshot(long now) {
        long last = now / SLOT_MILLIS;
        List<Slot> series = LongStream.rangeClosed(Math.max(since / SLOT_MILLIS, last - SLOTS + 1), last)
                .mapToObj(this::slot)
                .collect(Collectors.toList());
        return new OffloadStatus.Traffic(firewallBytes, bypassedBytes, since, SLOT_MILLIS, series);
    }

    private Slot slot(long number) {
        return slots.getOrDefault(number, new Slot(0, 0, number * SLOT_MILLIS));
    }
}
