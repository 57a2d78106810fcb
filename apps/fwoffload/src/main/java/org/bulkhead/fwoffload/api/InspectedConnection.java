package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.AllArgsConstructor;
import lombok.Builder;
import lombok.NoArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** A connection that a firewall has accepted, as it was when asked for. */
@Builder
// Jackson cannot pass an unwrapped field to a constructor.
@AllArgsConstructor(access = AccessLevel.PRIVATE, onConstructor_ = @JsonCreator(mode = JsonCreator.Mode.DISABLED))
@NoArgsConstructor(access = AccessLevel.PRIVATE, force = true)
public final class InspectedConnection {
    public enum State {
        INSPECTED,
        OFFLOADED,
        ENDED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @JsonUnwrapped
    public final ConnectionFields connection;

    public final String id;
    public final Optional<String> service;
    public final String firewall;
    public final State state;

    @Timestamp
    public final long started;

    @Timestamp
    public final long ended;

    public final Optional<String> endCause;
    public final int firstPacketBytes;

    @JsonPropertyDescription("Both ways, from the IP header on")
    public final long bytes;

    public final long firewallPackets;
    public final long firewallBytes;
    public final long bypassedPackets;
    public final long bypassedBytes;
    public final long bytesPerSecond;
    public final int samples;
    public final boolean vetoed;

    @JsonPropertyDescription("How many bypasses it has had")
    public final int offloads;

    @JsonPropertyDescription("From the latest decision to the switches' confirmation")
    public final Optional<Long> setupMillis;

    @JsonPropertyDescription("Why its latest bypass ended")
    public final Optional<String> lastReturn;

    @JsonPropertyDescription("Why isolation refused the latest bypass")
    public final Optional<String> refusal;

    public final List<String> switches;
}
