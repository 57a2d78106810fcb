package org.bulkhead.isolation.portal.access;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.runtime.api.ApiException;

/** Finds what users hold that a policy, the directory or the clock no longer supports. It changes nothing. */
@RequiredArgsConstructor
public final class AccessReview {
    /** For the time that passed between reading the clock and an extension. */
    private static final long SLACK_MILLIS = 5_000;

    private final IsolationService isolation;
    private final UserLookup users;
    private final SessionStore sessions;
    private final AccessRequestStore requests;

    PortalImpact impactOf(Policy policy, List<Grant> live, long now) {
        Set<String> approved = requests.matching(request -> request.grant.isPresent()).stream()
                .map(request -> request.grant.get())
                .collect(Collectors.toSet());
        Set<String> ended = new HashSet<>();
        Map<String, Integer> shortened = new HashMap<>();
        for (Grant grant : live) {
            String name = grant.user.orElseThrow();
            Optional<NetworkService> service = policy.service(grant.service)
                    .filter(each -> holds(name, user -> UserPermissions.mayUse(user, each)))
                    .filter(each -> each.approvers.isEmpty()
                            || approved.contains(grant.id)
                            || !each.standingGroups.isEmpty()
                                    && holds(name, user -> UserPermissions.isStanding(user, each)));
            if (service.isEmpty()) {
                ended.add(grant.id);
            } else if (grant.expires - Math.max(now, grant.created)
                    > limit(name, service.get()) * 1000L + SLACK_MILLIS) {
                shortened.put(grant.id, limit(name, service.get()));
            }
        }
        List<PortalImpact.LapsedRequest> lapsed = new ArrayList<>();
        for (AccessRequest request : requests.matching(AccessRequest::isPending)) {
            lapseReason(request, policy, now)
                    .ifPresent(why ->
                            lapsed.add(new PortalImpact.LapsedRequest(request.id, request.user, request.service, why)));
        }
        return new PortalImpact(ended, shortened, lapsed);
    }

    Optional<String> lapseReason(AccessRequest request, Policy policy, long now) {
        Optional<NetworkService> service = policy.service(request.service)
                .filter(each -> holds(request.user, user -> UserPermissions.mayUse(user, each)));
        if (service.isEmpty()) {
            return Optional.of("The requester may no longer use the service.");
        }
        if (service.get().approvers.isEmpty()
                || !holds(request.user, user -> UserPermissions.needsApproval(user, service.get()))) {
            return Optional.of("The service no longer needs approval.");
        }
        if (isolation
                .findBinding(request.binding)
                .filter(device -> policy.admitsMac(device.station))
                .isEmpty()) {
            return Optional.of("The device has left the network.");
        }
        return Optional.of("Nobody answered within a day.")
                .filter(any -> now - request.created >= AccessRequestStore.ANSWER_WITHIN_MILLIS);
    }

    int limit(String name, NetworkService service) {
        boolean standing =
                !service.standingGroups.isEmpty() && holds(name, user -> UserPermissions.isStanding(user, service));
        return UserPermissions.limit(service, standing, sessions.lifeSeconds());
    }

    /** A user about whom the directory has yet to answer keeps what they have. */
    boolean holds(String name, Predicate<PortalUser> right) {
        return !users.isAnswered(name) || users.known(name).filter(right).isPresent();
    }

    /** Whether nobody else is in an approving group. It may ask the directory, and assumes that one which is down has somebody. */
    boolean lacksApprover(String requester, NetworkService service) {
        try {
            return service.approvers.stream().noneMatch(group -> users.hasMembers(group, Optional.of(requester)));
        } catch (ApiException unavailable) {
            return false;
        }
    }
}
