package org.bulkhead.ops.operator;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.runtime.api.Timestamp;

/** An API token, without its secret. */
@RequiredArgsConstructor
public final class TokenInfo {
    public final String name;
    public final Role role;
    public final List<String> apis;

    @ApiModelProperty("Whom the audit log names for what is done with it")
    public final String createdBy;

    @Timestamp
    public final long created;

    @Timestamp
    public final long expires;

    /** The reply that has the secret, which no later one does. */
    @RequiredArgsConstructor
    public static final class IssuedToken {
        @JsonUnwrapped
        public final TokenInfo info;

        public final String token;
    }
}
