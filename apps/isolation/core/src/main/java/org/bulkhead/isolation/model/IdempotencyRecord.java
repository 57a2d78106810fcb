package org.bulkhead.isolation.model;

/** Remembers that a request with an idempotency key made a grant. */
public final class IdempotencyRecord {
    /** The grant's id, which is derived from the caller and the key. */
    public final String grant;

    /** What was asked for, to tell a repeat from another request under the same key. */
    public final String request;

    /** When the grant ended, or 0. */
    public final long ended;

    public IdempotencyRecord(String grant, String request, long ended) {
        this.grant = grant;
        this.request = request;
        this.ended = ended;
    }
}
