package org.bulkhead.northbound.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import lombok.RequiredArgsConstructor;

/** The body of every refusal. */
@RequiredArgsConstructor
public final class ErrorReply {
    public final int code;

    @JsonPropertyDescription("Names the field and the cause")
    public final String message;
}
