package org.bulkhead.ops.operator;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.Role;

/** Asks for an API token. */
public final class TokenRequest {
    @JsonProperty(required = true)
    public String name;

    @JsonProperty(required = true)
    public Role role;

    @Bounds(max = 32)
    @ApiModelProperty("The APIs that it opens, by their paths after /onos/, such as dosguard. Without any, all.")
    public List<String> apis = List.of();

    @Bounds(min = 1, max = 366 * 86_400)
    public int seconds = 90 * 86_400;
}
