package org.bulkhead.isolation.api;

import java.util.Locale;

/** What a set of rules covers, and which way it leads. */
public enum PathType {
    /** One 5-tuple on the direct path. */
    EXACT,
    /** Any client port on the direct path. */
    PROACTIVE,
    /** Any client port through a firewall. */
    STEERED,
    /** One steered 5-tuple on the direct path. */
    BYPASS,
    /** One 5-tuple that the switches track, on its permit's flows. */
    TRACKED;

    public boolean coversAnyPort() {
        return this == PROACTIVE || this == STEERED;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
