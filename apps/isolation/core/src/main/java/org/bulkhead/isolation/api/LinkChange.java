package org.bulkhead.isolation.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import lombok.AllArgsConstructor;
import lombok.NoArgsConstructor;
import org.bulkhead.northbound.api.Bounds;

/** What an operator changes about a link. A null stays as it is. */
@NoArgsConstructor
@AllArgsConstructor
public final class LinkChange {
    public static final long MAX_KBPS = 10_000_000_000L;

    @JsonPropertyDescription("Whether traffic is to leave the link, as for maintenance")
    public Boolean drained;

    @Bounds(max = MAX_KBPS)
    @JsonPropertyDescription("What it can carry in each direction; 0 to go by its ports")
    public Long speedKbps;
}
