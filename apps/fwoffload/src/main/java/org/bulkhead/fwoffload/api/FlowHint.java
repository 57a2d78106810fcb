package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.bulkhead.northbound.api.Bounds;
import org.onlab.packet.IpAddress;

/** What an application knows of the traffic between two of its tenant's workloads. */
public final class FlowHint {
    /** A flow that ends sooner is not worth an entry. */
    public static final int SHORT_SECONDS = 10;

    @JsonProperty(required = true)
    public IpAddress source;

    @JsonProperty(required = true)
    public IpAddress destination;

    @Bounds(max = 9)
    @JsonPropertyDescription("Above 0 it is offloaded at once, and before all of a lower priority")
    public int priority;

    @JsonProperty(required = true)
    @Bounds(min = 1, max = 86_400)
    @JsonPropertyDescription("How long the hint holds. Under 10, the flow is not offloaded.")
    public int lifespanSeconds;
}
