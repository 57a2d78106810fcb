package org.bulkhead.analyser.fwoffload;

import java.util.NavigableSet;
import java.util.TreeSet;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.table.BypassEntry;

/** The ceiling: a table that holds the fastest connections at every moment, from their first byte and at no cost. */
final class IdealTable {
    /** Part of a transfer that runs at one rate. */
    @RequiredArgsConstructor
    private static final class Stretch implements Comparable<Stretch> {
        final Transfer transfer;
        final double rate;
        final long serial;
        long heldSince;

        @Override
        public int compareTo(Stretch other) {
            return rate == other.rate ? Long.compare(other.serial, serial) : Double.compare(rate, other.rate);
        }
    }

    final PolicyScore score;

    private final int index;
    private final int capacity;
    private final EventScheduler timeline = new EventScheduler();
    private final NavigableSet<Stretch> held = new TreeSet<>();
    private final NavigableSet<Stretch> waiting = new TreeSet<>();
    private long serial;

    /** {@code index} tells it from the ideal tables of other sizes. */
    IdealTable(int index, int table) {
        this.index = index;
        capacity = table / BypassEntry.RULES;
        score = new PolicyScore("ideal", table);
    }

    /** Stretches come in the order of their starts. */
    void add(Transfer transfer, long start, long micros, long bytes) {
        timeline.advanceTo(start);
        Stretch stretch = new Stretch(transfer, (double) bytes / micros, serial++);
        if (held.size() == capacity && capacity > 0 && stretch.compareTo(held.first()) > 0) {
            waiting.add(release(held.pollFirst()));
        }
        if (held.size() < capacity) {
            hold(stretch);
        } else {
            waiting.add(stretch);
        }
        timeline.at(start + micros, () -> end(stretch));
    }

    void stop() {
        timeline.advanceTo(Long.MAX_VALUE);
    }

    private void end(Stretch stretch) {
        if (held.remove(stretch)) {
            release(stretch);
            if (!waiting.isEmpty()) {
                hold(waiting.pollLast());
            }
        } else {
            waiting.remove(stretch);
        }
    }

    private void hold(Stretch stretch) {
        held.add(stretch);
        stretch.heldSince = timeline.now();
        score.occupy(1, timeline.now());
    }

    private Stretch release(Stretch stretch) {
        long micros = timeline.now() - stretch.heldSince;
        score.occupy(-1, timeline.now());
        score.bytes += stretch.rate * micros;
        if (micros > 0 && !stretch.transfer.heldByIdeal.get(index)) {
            stretch.transfer.heldByIdeal.set(index);
            score.flows++;
        }
        return stretch;
    }
}
