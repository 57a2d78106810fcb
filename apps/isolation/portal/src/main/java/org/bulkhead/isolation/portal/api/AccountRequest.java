package org.bulkhead.isolation.portal.api;

import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import org.bulkhead.northbound.api.UntrimmedString;

/** Adds or changes an account. A field that is left null stays as it is. */
public final class AccountRequest {
    public String name;
    public String displayName;
    public List<String> groups;
    public Boolean disabled;

    @UntrimmedString
    @ApiModelProperty("8 to 256 characters; never returned. A new account without one gets a one-time password.")
    public String password;
}
