package org.bulkhead.northbound.api;

import lombok.RequiredArgsConstructor;

/** Who did something, and from where. */
@RequiredArgsConstructor
public final class Actor {
    /** Bulkhead itself, as when a grant expires. */
    public static final Actor SYSTEM = new Actor("bulkhead", "controller");

    public final String name;
    /** A client's address, or the switch port on which a frame came in. */
    public final String from;
}
