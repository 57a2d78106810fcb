package org.bulkhead.analyser.fwoffload;

/** All of a trace's IP traffic, whether or not it can be offloaded. */
final class TraceTotals {
    long flows;
    double bytes;
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;

    void add(long from, long to, long size) {
        first = Math.min(first, from);
        last = Math.max(last, to);
        bytes += size;
    }

    long micros() {
        return first > last ? 0 : last - first;
    }
}
