package org.bulkhead.fwoffload.live;

import lombok.RequiredArgsConstructor;

/** A rule's counters, as its switch gives them. */
@RequiredArgsConstructor
public final class Reading {
    static final Reading ZERO = new Reading(0, 0);

    final long packets;
    final long bytes;
}
