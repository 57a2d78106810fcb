package org.bulkhead.isolation.api;

import java.util.List;

/** What replacing the policy does, or in a dry run would do. */
public final class PolicyChangeResult {
    /** Of the new policy. */
    public final String etag;

    public final List<LiveConnection> cut;
    public final List<Grant> endedGrants;

    /** Each with its new end. */
    public final List<Grant> shortenedGrants;

    public final List<PortalImpact.LapsedRequest> lapsedRequests;
    public final List<String> warnings;

    public PolicyChangeResult(
            String etag,
            List<LiveConnection> cut,
            List<Grant> endedGrants,
            List<Grant> shortenedGrants,
            List<PortalImpact.LapsedRequest> lapsedRequests,
            List<String> warnings) {
        this.shortenedGrants = List.copyOf(shortenedGrants);
        this.lapsedRequests = List.copyOf(lapsedRequests);
        this.etag = etag;
        this.cut = List.copyOf(cut);
        this.endedGrants = List.copyOf(endedGrants);
        this.warnings = List.copyOf(warnings);
    }
}
