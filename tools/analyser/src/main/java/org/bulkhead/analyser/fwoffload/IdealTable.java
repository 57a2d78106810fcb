package org.bulkhead.analyser.fwoffload;

import java.util.NavigableSet;
import java.util.TreeSet;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.table.BypassEntry;

/** The ceiling: a table that holds the fastest connections at every moment, from their first byte and at no cost. */
final class IdealTable {
    /** Part of a transfer that runs at one rate. */
    @RequiredArgsConstructor
    private static final class Segment implements Comparable<Segment> {
        final Transfer transfer;
        final double rate;
        final long serial;
        long heldSince;

        @Override
        public int compareTo(Segment other) {
            return rate == other.rate ? Long.compare(other.serial, serial) : Double.compare(rate, other.rate);
        }
    }

    final PolicyScore score;

    private final int index;
    private final int capacity;
    private final EventScheduler scheduler = new EventScheduler();
    private final NavigableSet<Segment> held = new TreeSet<>();
    private final NavigableSet<Segment> waiting = new TreeSet<>();
    private long serial;

    /** {@code index} tells it from the ideal tables of other sizes. */
    IdealTable(int index, int table) {
        this.index = index;
        capacity = table / BypassEntry.RULES;
        score = new PolicyScore("ideal", table);
    }

    /** Stretches come in the order of their starts. */
    void add(Transfer transfer, long start, long micros, long bytes) {
        scheduler.advanceTo(start);
        Segment segment = new Segment(transfer, (double) bytes / micros, serial++);
        if (held.size() == capacity && capacity > 0 && segment.compareTo(held.first()) > 0) {
            waiting.add(release(held.pollFirst()));
        }
        if (held.size() < capacity) {
            hold(segment);
        } else {
            waiting.add(segment);
        }
        scheduler.at(start + micros, () -> end(segment));
    }

    void stop() {
        scheduler.advanceTo(Long.MAX_VALUE);
    }

    private void end(Segment segment) {
        if (held.remove(segment)) {
            release(segment);
            if (!waiting.isEmpty()) {
                hold(waiting.pollLast());
            }
        } else {
            waiting.remove(segment);
        }
    }

    private void hold(Segment segment) {
        held.add(segment);
        segment.heldSince = scheduler.now();
        score.occupy(1, scheduler.now());
    }

    private Segment release(Segment segment) {
        long micros = scheduler.now() - segment.heldSince;
        score.occupy(-1, scheduler.now());
        score.bytes += segment.rate * micros;
        if (micros > 0 && !segment.transfer.heldByIdeal.get(index)) {
            segment.transfer.heldByIdeal.set(index);
            score.flows++;
        }
        return segment;
    }
}
