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
import org.bulkhead.isolation.portal.user.DeviceUsers;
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
    private final DeviceUsers deviceUsers;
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
                    .filter(each -> !newlyNeedsSecondFactor(each))
                    .filter(each -> holds(
                            name,
                            grant.binding,
                            now,
                            user -> UserPermissions.mayUse(user, each)
                                    && (approved.contains(grant.id) || !UserPermissions.needsApproval(user, each))))
                    .filter(each ->
                            each.approvers.isEmpty() || approved.contains(grant.id) || !each.standingGroups.isEmpty());
            if (service.isEmpty()) {
                ended.add(grant.id);
                continue;
            }
            int limit = limit(name, grant.binding, service.get(), now);
            if (grant.expires - Math.max(now, grant.created) > limit * 1000L + SLACK_MILLIS) {
                shortened.put(grant.id, limit);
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
                .filter(each -> holds(request.user, request.binding, now, user -> UserPermissions.mayUse(user, each)));
        if (service.isEmpty()) {
            return Optional.of("The requester may no longer use the service.");
        }
        if (service.get().approvers.isEmpty()
                || !holds(
                        request.user,
                        request.binding,
                        now,
                        user -> UserPermissions.needsApproval(user, service.get()))) {
            return Optional.of("The service no longer needs approval.");
        }
        if (newlyNeedsSecondFactor(service.get())) {
            return Optional.of("The service now needs a second factor.");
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

    int limit(String name, String binding, NetworkService service, long now) {
        return deviceUsers
                .on(name, binding, now)
                .map(user -> UserPermissions.limit(user, service, sessions.lifeSeconds(), now))
                .orElse(
                        service.standingGroups.isEmpty()
                                ? service.maxSeconds
                                : Math.max(service.maxSeconds, sessions.lifeSeconds()));
    }

    /** A user about whom the directory has yet to answer keeps what they have. */
    boolean holds(String name, String binding, long now, Predicate<PortalUser> right) {
        return !deviceUsers.isAnswered(name, binding)
                || deviceUsers.on(name, binding, now).filter(right).isPresent();
    }

    /** Whether nobody else is in an approving group. It may ask the directory, and assumes that one which is down has somebody. */
    boolean lacksApprover(String requester, NetworkService service) {
        try {
            return service.approvers.stream()
                    .noneMatch(group -> users.hasMembers(group, Optional.of(requester))
                            || deviceUsers.hasMembers(group, requester));
        } catch (ApiException unavailable) {
            return false;
        }
    }

    /** For a service of a policy that is about to come into force. What was switched on before may have had no second factor. */
    private boolean newlyNeedsSecondFactor(NetworkService service) {
        return service.secondFactor
                && isolation
                        .policy()
                        .service(service.name)
                        .filter(present -> !present.secondFactor)
                        .isPresent();
    }
}
