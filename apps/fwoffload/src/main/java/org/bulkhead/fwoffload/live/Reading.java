package org.bulkhead.fwoffload.live;

/** A rule's counters, as its switch gives them. */
public final class Reading {
    static final Reading ZERO = new Reading(0, 0);

    final long packets;
    final long bytes;

    public Reading(long packets, long bytes) {
        this.packets = packets;
        this.bytes = bytes;
    }
}
