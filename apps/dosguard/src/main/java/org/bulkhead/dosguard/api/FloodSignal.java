package org.bulkhead.dosguard.api;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Which detector found a flood. */
public enum FloodSignal {
    /** Too many flows in two windows. */
    BURST,
    /** Too many flows for too long. */
    SUSTAINED,
    /** Too steep a rise from one window to the next. */
    SLOPE,
    /** More than a fair share while a table or the controller runs short. */
    SHARE;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
