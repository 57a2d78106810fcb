package org.bulkhead.isolation.api;

import java.util.List;
import java.util.function.Function;
import org.bulkhead.isolation.api.policy.Policy;

/** The portal's part in a change of policy. It is called on the caller's thread, and may use the service. */
public interface PolicyParticipant {
    /** What is valid in the candidate but probably not meant. May wait for a directory. */
    List<String> warnings(Policy present, Policy candidate);

    PortalImpact impactOf(Policy candidate);

    /**
     * Gives {@link #impactOf} to {@code apply}, which puts the policy in force and ends or shortens the grants, and
     * then closes the lapsed requests. No user gains anything in between.
     */
    PolicyChangeResult change(Policy next, Function<PortalImpact, PolicyChangeResult> apply);
}
