package org.bulkhead.isolation.review;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.PolicyParticipant;
import org.bulkhead.isolation.api.policy.Policy;

/** All that a change of policy and its dry run warn of. */
public final class PolicyWarnings {
    private PolicyWarnings() {}

    public static List<String> of(
            Policy present, Policy candidate, Optional<PolicyParticipant> portal, Supplier<List<Grant>> grants) {
        List<String> warnings = new ArrayList<>(EssentialRules.warnings(present, candidate));
        warnings.addAll(PolicyLinter.warnings(candidate));
        if (portal.isPresent()) {
            warnings.addAll(portal.get().warnings(present, candidate));
        } else if (grants.get().stream().anyMatch(grant -> grant.user.isPresent())) {
            warnings.add("the portal is not running, so the users' grants that it will end are not listed");
        }
        return warnings;
    }
}
