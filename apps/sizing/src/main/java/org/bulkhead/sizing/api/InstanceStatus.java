package org.bulkhead.sizing.api;

import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** One running copy of a function, which has a cgroup of its own. */
@RequiredArgsConstructor
public final class InstanceStatus {
    public final String name;
    /** Whether it is a spare copy, for profiling. */
    public final boolean test;
    /** Its quota, if it has one. */
    public final Optional<Integer> cpuPercent;

    public final int usedPercent;
    /** Why its agent cannot set its quota, or empty. */
    public final String error;
    /** What its agent does about the cache and NUMA. */
    public final String placement;

    @Timestamp
    public final long lastHeard;
}
