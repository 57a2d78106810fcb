package org.bulkhead.fwoffload.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.bulkhead.fwoffload.api.OffloadSettings;

/** What REST and the shell take to choose the offload policy. */
public final class PolicyChoice {
    @JsonProperty(required = true)
    public OffloadSettings.Policy policy;
}
