package org.bulkhead.dosguard.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import java.util.Optional;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;

/** Where incidents are posted. */
@RequiredArgsConstructor
public final class IncidentWebhook {
    /** What an operator sets. */
    @EqualsAndHashCode
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class Target {
        public String url;

        /** Bound with its white space, which is part of a key. */
        @JsonDeserialize(using = StringDeserializer.class)
        @JsonPropertyDescription("The key of the X-Bulkhead-Signature header")
        public String secret;
    }

    /** What is shown of a target. A chat service's secret is in the URL's path, so that is left out. */
    @RequiredArgsConstructor
    public static final class Summary {
        public final String host;
        public final boolean signed;
    }

    @JsonPropertyDescription("Null if there is none")
    public final Optional<Summary> webhook;

    public String hostOrNone() {
        return webhook.map(summary -> summary.host).orElse("none");
    }
}
