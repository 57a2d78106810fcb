package org.bulkhead.isolation.api;

import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** What one direction of a link has carried since the snapshot before, and is expected to carry until the next. */
@RequiredArgsConstructor
public final class LinkLoad {
    /** Without fresh statistics. */
    public static final LinkLoad UNKNOWN = new LinkLoad(Optional.empty(), Optional.empty(), Optional.empty(), Map.of());

    public final Optional<Long> kbps;
    public final Optional<Long> forecastKbps;
    /** The one that made the forecast. */
    public final Optional<String> model;
    /** Each model's recent mean absolute error. */
    public final Map<String, Long> errorsKbps;
}
