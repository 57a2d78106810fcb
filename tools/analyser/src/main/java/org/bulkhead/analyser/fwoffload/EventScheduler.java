package org.bulkhead.analyser.fwoffload;

import java.util.ArrayDeque;
import java.util.PriorityQueue;
import java.util.Queue;
import lombok.RequiredArgsConstructor;

/** The trace's clock, in microseconds, and what is due on it. It never runs backwards. */
final class EventScheduler {
    @RequiredArgsConstructor
    private static final class Event implements Comparable<Event> {
        final long time;
        final long serial;
        final Runnable action;

        @Override
        public int compareTo(Event other) {
            return time == other.time ? Long.compare(serial, other.serial) : Long.compare(time, other.time);
        }
    }

    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private final Queue<Event> sorted = new ArrayDeque<>();
    private long now = Long.MIN_VALUE;
    private long serial;

    long now() {
        return now;
    }

    long millis() {
        return now / 1000;
    }

    void at(long time, Runnable action) {
        events.add(new Event(Math.max(time, now), serial++, action));
    }

    /** The same, but cheaper, for times that come in order. */
    void append(long time, Runnable action) {
        sorted.add(new Event(time, serial++, action));
    }

    void advanceTo(long time) {
        for (Queue<Event> next = next(); !next.isEmpty() && next.peek().time <= time; next = next()) {
            Event event = next.remove();
            now = event.time;
            event.action.run();
        }
        now = Math.max(now, time);
    }

    private Queue<Event> next() {
        return sorted.isEmpty() || !events.isEmpty() && events.peek().compareTo(sorted.peek()) < 0 ? events : sorted;
    }
}
