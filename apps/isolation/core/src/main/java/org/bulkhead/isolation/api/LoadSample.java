package org.bulkhead.isolation.api;

import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** One snapshot of a link, beside what had been forecast for it. */
@RequiredArgsConstructor
public final class LoadSample {
    @Timestamp
    public final long time;

    public final long kbps;
    public final long forecastKbps;
}
