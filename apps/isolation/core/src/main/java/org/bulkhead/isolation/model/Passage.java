package org.bulkhead.isolation.model;

import java.util.Locale;
import org.bulkhead.common.flow.Band;

/** What a set of rules covers, and which way it leads. */
public enum Passage {
    /** One 5-tuple on the direct path. */
    EXACT(Band.CONNECTION),
    /** Any client port on the direct path. */
    PROACTIVE(Band.PROACTIVE),
    /** Any client port through a firewall. */
    STEERED(Band.STEERING),
    /** One steered 5-tuple on the direct path. */
    BYPASS(Band.BYPASS);

    public final Band band;

    Passage(Band band) {
        this.band = band;
    }

    public boolean coversAnyPort() {
        return this == PROACTIVE || this == STEERED;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
