package org.bulkhead.isolation.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Locale;
import lombok.RequiredArgsConstructor;
import lombok.With;
import org.onosproject.net.ConnectPoint;

/** One direction of an accepted link. */
@RequiredArgsConstructor
@With
public final class LinkStatus {
    public enum State {
        UP,
        DOWN,
        /** An operator has drained it, and some flows still lead over it. */
        DRAINING,
        DRAINED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The end that sends. */
    public final ConnectPoint port;

    public final ConnectPoint peer;
    public final State state;
    public final long speedKbps;
    /** Whether the speed is an operator's figure. */
    public final boolean speedSet;

    @JsonUnwrapped
    public final LinkLoad load;
}
