package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.bulkhead.northbound.api.Bounds;

/** A backend's heartbeat. */
public final class BackendReport {
    @JsonProperty(required = true)
    public boolean healthy;

    @Bounds(max = 100)
    @JsonPropertyDescription("util+, of a backend that polls")
    public Integer utilisationPercent;
}
