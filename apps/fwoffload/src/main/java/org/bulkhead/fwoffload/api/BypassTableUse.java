package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import lombok.RequiredArgsConstructor;

/** The bypass rules that a switch has, and how many it may have. */
@RequiredArgsConstructor
public final class BypassTableUse {
    @JsonProperty("switch")
    public final String device;

    public final int rules;
    public final int budget;
}
