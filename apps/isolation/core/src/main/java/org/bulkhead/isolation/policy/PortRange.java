package org.bulkhead.isolation.policy;

/** TCP or UDP ports from {@code first} to {@code last}, both included. */
public final class PortRange {
    public static final int MAX_PORT = 65_535;

    public final int first;
    public final int last;

    PortRange(int first, int last) {
        this.first = first;
        this.last = last;
    }

    boolean contains(int port) {
        return first <= port && port <= last;
    }

    boolean contains(PortRange other) {
        return first <= other.first && other.last <= last;
    }

    boolean overlaps(PortRange other) {
        return first <= other.last && other.first <= last;
    }

    @Override
    public String toString() {
        return first == last ? Integer.toString(first) : first + "-" + last;
    }
}
