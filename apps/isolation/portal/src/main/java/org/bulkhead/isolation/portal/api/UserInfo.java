package org.bulkhead.isolation.portal.api;

import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import lombok.RequiredArgsConstructor;

/** Somebody who can sign in. */
@RequiredArgsConstructor
public final class UserInfo {
    public final String name;
    public final String displayName;
    public final List<String> groups;

    @ApiModelProperty(allowableValues = "local,directory")
    public final String source;
}
