package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** A chain as it is now. */
@RequiredArgsConstructor
public final class ChainStatus {
    public enum State {
        /** It has no fresh measurement. */
        IDLE,
        WITHIN,
        OVER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final String name;
    public final State state;
    public final Optional<ChainMeasurement> measured;
    /** Empty while an instance is silent or has no quota. */
    public final Optional<List<Allocation>> allocation;
    /** What sizing last did, or why it can do nothing. */
    public final String note;

    @JsonUnwrapped
    public final ServiceChain chain;
}
