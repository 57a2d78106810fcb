package org.bulkhead.isolation.pipeline;

import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Station;

/** Where one copy of a frame goes, with the tag and the destination MAC address that it gets there. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class Receiver {
    public final Station station;
    public final long until;
}
