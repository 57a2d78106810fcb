package org.bulkhead.telemetry.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;

/** The totals of some flows: who sent and got the most, and when. */
@RequiredArgsConstructor
public final class FlowSummary {
    @Timestamp
    public final long since;

    @Timestamp
    public final long until;

    public final long flows;
    public final long bytes;

    @JsonPropertyDescription("There were too many flows, so only the latest are counted")
    public final boolean partial;

    public final List<Talker> sources;
    public final List<Talker> destinations;
    public final long slotMillis;

    @JsonPropertyDescription("The bytes of each slot, by when their records end")
    public final List<Long> slots;

    @RequiredArgsConstructor
    public static final class Talker {
        public final IpAddress address;

        @JsonPropertyDescription("A source's user, or a destination's service")
        public final String name;

        public final long flows;
        public final long bytes;
    }
}
