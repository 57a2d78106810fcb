package org.bulkhead.dosguard.guard;

import java.util.Locale;

/** What gave a sender away. */
public enum Signal {
    /** Too many flows in two windows. */
    BURST,
    /** Too many flows for too long. */
    SUSTAINED,
    /** Too steep a rise from one window to the next. */
    SLOPE,
    /** More than a fair share while a table or the controller runs short. */
    SHARE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
