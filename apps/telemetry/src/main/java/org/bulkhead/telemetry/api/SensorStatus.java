package org.bulkhead.telemetry.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** A sensor, as of its last report. */
@RequiredArgsConstructor
public final class SensorStatus {
    public final String name;
    public final boolean alive;

    @Timestamp
    public final long lastSeen;

    @JsonPropertyDescription("Lines that it had no room for while the controller was away")
    public final long lost;

    public final List<SensorReport.TaskState> tasks;
}
