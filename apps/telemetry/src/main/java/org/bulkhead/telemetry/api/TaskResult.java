package org.bulkhead.telemetry.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;

/** One row of a task that does not feed the history. The fields that it leaves out are null. */
@RequiredArgsConstructor
public final class TaskResult {
    public final String sensor;

    @JsonProperty("interface")
    public final String interfaceName;

    @JsonPropertyDescription("in or out, as the interface sees it")
    public final String direction;

    @Timestamp
    public final long end;

    public final Integer protocol;
    public final IpAddress source;
    public final Integer sourcePort;
    public final IpAddress destination;
    public final Integer destinationPort;
    public final long packets;
    public final long bytes;
}
