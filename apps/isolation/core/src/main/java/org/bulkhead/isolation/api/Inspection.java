package org.bulkhead.isolation.api;

import java.util.Locale;

/** How much of a service's traffic a firewall must see, from least to most. */
public enum Inspection {
    NONE,
    /** Each connection begins at a firewall, and may then bypass it. */
    STATEFUL,
    /** Every packet goes through a firewall. */
    APPLICATION;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
