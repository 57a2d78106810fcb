package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Locale;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;
import org.onosproject.net.ConnectPoint;

/** One firewall of the pool. */
@RequiredArgsConstructor
public final class FirewallStatus {
    private static final int OVERLOADED_PERCENT = 85;

    public enum State {
        ALIVE,
        SILENT,
        UNPLUGGED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final String name;
    public final ConnectPoint inside;
    public final ConnectPoint outside;
    public final State state;
    public final boolean drained;

    @Timestamp
    public final long lastHeard;

    public final long devices;

    @JsonPropertyDescription("Its devices that were active in the last five minutes")
    public final int load;

    public final long connections;

    @JsonPropertyDescription("Connections for which its agent had no room")
    public final long lost;

    @JsonPropertyDescription("util+, if its agent reads the counters of a polling loop")
    public final Optional<Integer> utilisationPercent;

    public static boolean isOverloaded(Optional<Integer> utilisationPercent) {
        return utilisationPercent.orElse(0) >= OVERLOADED_PERCENT;
    }
}
