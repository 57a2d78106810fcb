package org.bulkhead.isolation.web;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.api.PortalImpact;

/** A change of policy in a reply. It may touch everything, so its counts are exact but its lists are cut short. */
@RequiredArgsConstructor
public final class PolicyChangeView {
    private static final int LISTED = 1_000;

    public final boolean applied;
    public final String etag;
    public final int cutCount;
    public final int endedGrantCount;
    public final int shortenedGrantCount;
    public final int lapsedRequestCount;
    public final List<ConnectionView> cut;
    public final List<Grant> endedGrants;
    public final List<Grant> shortenedGrants;
    public final List<PortalImpact.LapsedRequest> lapsedRequests;
    public final List<String> warnings;

    static PolicyChangeView of(PolicyChangeResult change, boolean applied) {
        return new PolicyChangeView(
                applied,
                change.etag,
                change.cut.size(),
                change.endedGrants.size(),
                change.shortenedGrants.size(),
                change.lapsedRequests.size(),
                Lists.transform(first(change.cut), live -> ConnectionView.of(live, Optional.empty())),
                first(change.endedGrants),
                first(change.shortenedGrants),
                first(change.lapsedRequests),
                change.warnings);
    }

    static <T> List<T> first(List<T> items) {
        return items.subList(0, Math.min(items.size(), LISTED));
    }
}
