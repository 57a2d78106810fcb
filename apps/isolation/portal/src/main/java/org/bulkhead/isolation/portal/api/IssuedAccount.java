package org.bulkhead.isolation.portal.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.annotations.ApiModelProperty;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** An account in the reply to the change that may have made it a password. */
@RequiredArgsConstructor
public final class IssuedAccount {
    @JsonUnwrapped
    public final AccountInfo account;

    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    @ApiModelProperty("A one-time password, which no later reply has")
    public final Optional<String> password;
}
