package org.bulkhead.fwoffload.api;

import java.util.List;
import lombok.RequiredArgsConstructor;

/** The traffic between two workloads that is heavy, has a priority or is still offloaded. */
@RequiredArgsConstructor
public final class OverlayFlow {
    public final String tenant;
    public final List<String> workloads;
    public final boolean offloaded;
    public final int priority;
    /** Estimated from samples. */
    public final long bytesPerSecond;
    /** Why it is not offloaded. */
    public final String note;
}
