package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** The settings in force, warnings, and the traffic of the last ten minutes. */
@RequiredArgsConstructor
public final class OffloadStatus {
    /** The bytes that went through firewalls and past them since the start. */
    @RequiredArgsConstructor
    public static final class Traffic {
        public final long firewallBytes;
        public final long bypassedBytes;

        @Timestamp
        public final long since;

        public final long slotMillis;
        public final List<Slot> slots;
    }

    /** The same for a few seconds. */
    @RequiredArgsConstructor
    public static final class Slot {
        public final long firewallBytes;
        public final long bypassedBytes;

        @Timestamp
        public final long start;
    }

    @RequiredArgsConstructor
    public static final class Sflow {
        @JsonPropertyDescription("0 if the wiring does not set sFlow up")
        public final int port;

        public final long samples;
        public final long malformed;

        @JsonPropertyDescription("Datagrams from senders that the wiring does not name")
        public final long foreign;
    }

    public final int connections;
    public final long offloads;
    public final List<String> warnings;
    public final Traffic traffic;
    public final Sflow sflow;
    public final OffloadProperties settings;
}
