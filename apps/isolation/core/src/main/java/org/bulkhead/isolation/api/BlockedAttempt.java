package org.bulkhead.isolation.api;

import java.util.List;

/** Something that a device recently tried to reach and could not. */
public final class BlockedAttempt {
    /** Such as {@code tcp 10.0.1.10:80}, or the address alone if the device got no further than asking for it. */
    public final String target;
    /** The services that it may have been meant for. */
    public final List<String> services;

    public final long last;

    public BlockedAttempt(String target, List<String> services, long last) {
        this.target = target;
        this.services = List.copyOf(services);
        this.last = last;
    }
}
