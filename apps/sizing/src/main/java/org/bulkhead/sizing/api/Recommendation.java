package org.bulkhead.sizing.api;

import java.util.List;
import lombok.RequiredArgsConstructor;

/** The cheapest allocation that is expected to keep a chain's limit. */
@RequiredArgsConstructor
public final class Recommendation {
    public final Workload workload;
    /** In the order of the chain's functions. */
    public final List<Allocation> allocation;

    public final int totalCpuPercent;
    public final Estimate p95Millis;
}
