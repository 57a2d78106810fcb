package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** One measurement of a function on its own. */
public final class ProfileSample extends WorkingPoint implements Validated {
    @JsonProperty(required = true)
    public double p95Millis;

    @JsonProperty(required = true)
    @JsonPropertyDescription("Less than the rate if the function was saturated")
    public double achievedRate;

    @JsonProperty(required = true)
    @JsonPropertyDescription("The CPU that it used")
    public double usedPercent;

    @Override
    public void validate(UserInput sent) {
        Measured.require(sent, "p95Millis", p95Millis);
        Measured.require(sent, "achievedRate", achievedRate);
        Measured.require(sent, "usedPercent", usedPercent);
    }
}
