package org.bulkhead.isolation.api;

import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;

/** What a policy does to the grants and requests that depend on users' rights, which only the portal knows. */
public final class PortalImpact {
    public static final PortalImpact NONE = new PortalImpact(Set.of(), Map.of(), List.of());

    /** A pending request for approval that can no longer be granted. */
    @RequiredArgsConstructor
    public static final class LapsedRequest {
        public final String id;
        public final String user;
        public final String service;
        public final String reason;
    }

    /** By id. */
    public final Set<String> endedGrants;

    /** By id, with the seconds that each has left. */
    public final Map<String, Integer> shortenedGrants;

    public final List<LapsedRequest> lapsedRequests;

    public PortalImpact(
            Set<String> endedGrants, Map<String, Integer> shortenedGrants, List<LapsedRequest> lapsedRequests) {
        this.endedGrants = Set.copyOf(endedGrants);
        this.shortenedGrants = Map.copyOf(shortenedGrants);
        this.lapsedRequests = List.copyOf(lapsedRequests);
    }
}
