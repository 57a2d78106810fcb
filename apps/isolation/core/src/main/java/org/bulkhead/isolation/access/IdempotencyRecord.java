package org.bulkhead.isolation.access;

import lombok.RequiredArgsConstructor;

/** Remembers that a request with an idempotency key made a grant. */
@RequiredArgsConstructor
public final class IdempotencyRecord {
    /** The grant's id, which is derived from the caller and the key. */
    public final String grant;

    /** What was asked for, to tell a repeat from another request under the same key. */
    public final String request;

    /** When the grant ended, or 0. */
    public final long ended;
}
