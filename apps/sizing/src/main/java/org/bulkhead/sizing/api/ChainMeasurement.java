package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** What a chain has served over a few seconds. */
public final class ChainMeasurement extends Workload implements Validated {
    @JsonProperty(required = true)
    public double p95Millis;

    @Override
    public void validate(UserInput sent) {
        Measured.require(sent, "p95Millis", p95Millis);
    }
}
