package org.bulkhead.sizing.api;

import java.util.Locale;
import lombok.RequiredArgsConstructor;
import lombok.With;

/** The making of one profile. */
@RequiredArgsConstructor
@With
public final class ProfilingRun {
    public enum State {
        RUNNING,
        CANCELLED,
        FAILED,
        DONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final String profile;
    public final State state;
    public final int done;
    public final int total;
    /** Why it failed, or empty. */
    public final String error;

    public final ProfilingRequest request;
}
