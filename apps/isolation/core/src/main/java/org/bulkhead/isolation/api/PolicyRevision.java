package org.bulkhead.isolation.api;

import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** A policy that has been in force, and who made it. */
@RequiredArgsConstructor
public final class PolicyRevision {
    /** Counts from 1. */
    public final int number;

    @Timestamp
    public final long time;

    public final String author;
    public final String from;
    public final String etag;
    /** What differs from the revision before. */
    public final String summary;
}
