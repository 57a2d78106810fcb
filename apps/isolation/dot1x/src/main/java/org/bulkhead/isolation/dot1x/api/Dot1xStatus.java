package org.bulkhead.isolation.dot1x.api;

import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import lombok.RequiredArgsConstructor;

/** How 802.1X is doing. */
@RequiredArgsConstructor
public final class Dot1xStatus {
    public final boolean configured;
    public final int sessions;

    @ApiModelProperty("EAPOL frames that were dropped because their port sent too many")
    public final long shedFrames;

    public final List<String> warnings;
}
