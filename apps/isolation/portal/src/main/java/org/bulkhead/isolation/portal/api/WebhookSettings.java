package org.bulkhead.isolation.portal.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import io.swagger.annotations.ApiModelProperty;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** Where requests for approval are announced. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class WebhookSettings {
    @JsonProperty(required = true)
    @ApiModelProperty("Only its host is returned")
    public String url;

    /** Not trimmed, since white space is part of a key. */
    @JsonDeserialize(using = StringDeserializer.class)
    @ApiModelProperty("The key of the X-Bulkhead-Signature header; never returned")
    public String secret;

    /** The webhook in force, without its path and its secret. */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    @RequiredArgsConstructor
    public static final class WebhookInfo {
        public final boolean configured;
        public final Optional<String> host;
        public final Optional<Boolean> signed;
    }
}
