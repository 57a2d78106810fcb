package org.bulkhead.northbound.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** A registered agent. */
@RequiredArgsConstructor
public final class AgentInfo {
    public final String name;
    public final String created;
    public final String createdBy;

    @Timestamp
    public final long lastSeen;

    @JsonPropertyDescription("The address of its latest call")
    public final String from;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @JsonPropertyDescription("Shown only when the agent is added")
    public final String token;
}
