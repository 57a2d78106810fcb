package org.bulkhead.isolation.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.OptionalInt;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.DeviceId;

/** How isolation is doing. */
@RequiredArgsConstructor
public final class IsolationStatus {
    /** Isolation's share of one switch's table. */
    @RequiredArgsConstructor
    public static final class Table {
        @JsonProperty("switch")
        public final DeviceId device;

        public final boolean connected;
        /** {@code conntrack} once the switch has accepted flows that track. */
        public final IsolationSettings.PipelineType pipeline;

        public final int rules;
        /** Absent while nobody has configured it and the switch has not been found full. */
        public final OptionalInt capacity;
    }

    public final int bindings;
    public final int grants;
    public final int connections;
    public final long denials;
    public final long refusals;
    public final long malformedFrames;
    public final long shedPackets;
    /** First packets of tracked connections that the switches forwarded, and whose copies were dropped. */
    public final long missedCopies;
    /** Those in force, which after a value out of range are not what ONOS shows. */
    public final IsolationSettings settings;

    public final List<Table> tables;
    /** What undermines isolation right now. */
    public final List<String> warnings;
}
