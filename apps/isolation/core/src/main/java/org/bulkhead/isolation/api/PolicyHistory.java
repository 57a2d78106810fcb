package org.bulkhead.isolation.api;

import java.util.List;
import org.bulkhead.isolation.api.policy.Policy;

/** The latest revisions of the policy. To go back to one, give its policy to {@link IsolationService#changePolicy}. */
public interface PolicyHistory {
    /** Newest first. The first is in force. */
    List<PolicyRevision> revisions();

    /** Number 0 is the empty policy. */
    Policy policyAt(int number);
}
