package org.bulkhead.northbound.audit;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditRecord;

/**
 * Coalesces floods of events. The first of a kind is written at once, and its repeats as one line with a count when the
 * window ends. An origin that keeps varying its events has the excess counted together.
 */
@RequiredArgsConstructor
final class EventCoalescer {
    static final long WINDOW_MILLIS = 60_000;
    static final int KINDS_PER_ORIGIN = 100;
    static final int MAX_KINDS = 10_000;
    private static final Actor MANY = new Actor("several", "several");

    private final ObjLongConsumer<AuditEvent> out;
    private final Map<Object, Repeats> seen = new LinkedHashMap<>();
    private final Multiset<Object> kindsByOrigin = HashMultiset.create();
    private long windowEnds;

    void add(AuditEvent event, long now) {
        advance(now);
        Repeats repeats = seen.get(kind(event));
        Object origin = List.of(event.type, event.actor.from);
        if (repeats != null) {
            repeats.add(now);
        } else if (seen.size() >= MAX_KINDS) {
            countAsExcess(event, MANY, now);
        } else if (kindsByOrigin.count(origin) >= KINDS_PER_ORIGIN) {
            countAsExcess(event, new Actor(MANY.name, event.actor.from), now);
        } else {
            kindsByOrigin.add(origin);
            seen.put(kind(event), new Repeats(event));
            out.accept(event, 1);
        }
    }

    /** The repeats that are not written yet, newest first, so that a search need not wait for the window's end. */
    List<AuditRecord> unwritten() {
        return seen.values().stream()
                .filter(each -> each.count > 0)
                .sorted(Comparator.comparingLong(each -> -each.last))
                .map(each -> each.event.toRecord(each.last, each.count))
                .collect(Collectors.toList());
    }

    void advance(long now) {
        if (now >= windowEnds) {
            endWindow();
            windowEnds = now + WINDOW_MILLIS;
        }
    }

    void endWindow() {
        seen.values().stream().filter(each -> each.count > 0).forEach(each -> out.accept(each.event, each.count));
        seen.clear();
        kindsByOrigin.clear();
    }

    private void countAsExcess(AuditEvent event, Actor actor, long now) {
        AuditEvent excess = new AuditEvent(event.stream, event.type, actor, "further events, too varied to list");
        seen.computeIfAbsent(kind(excess), any -> new Repeats(excess)).add(now);
    }

    private static Object kind(AuditEvent event) {
        return List.of(event.type, event.actor.name, event.actor.from, event.message);
    }

    @RequiredArgsConstructor
    private static final class Repeats {
        final AuditEvent event;
        long count;
        long last;

        void add(long now) {
            count++;
            last = now;
        }
    }
}
