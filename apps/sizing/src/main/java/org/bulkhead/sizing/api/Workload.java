package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.bulkhead.northbound.api.Bounds;

/** What a function or a chain is asked to serve. */
public class Workload {
    public static final int MAX_RATE = 1_000_000;
    public static final int MAX_SIZE = 1 << 30;
    public static final int MAX_FLOWS = 10_000;

    @JsonProperty(required = true)
    @Bounds(min = 1, max = MAX_RATE)
    @JsonPropertyDescription("Requests a second")
    public int rate;

    @JsonProperty(required = true)
    @Bounds(min = 1, max = MAX_SIZE)
    @JsonPropertyDescription("The bytes of an answer")
    public int size;

    @JsonProperty(required = true)
    @Bounds(min = 1, max = MAX_FLOWS)
    @JsonPropertyDescription("Clients at the same time")
    public int flows;

    @Override
    public String toString() {
        return rate + " requests a second of " + size + " bytes on " + flows + " flows";
    }
}
