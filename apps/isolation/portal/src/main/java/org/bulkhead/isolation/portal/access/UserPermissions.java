package org.bulkhead.isolation.portal.access;

import java.util.List;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** What the policy lets a user do. */
public final class UserPermissions {
    private UserPermissions() {}

    public static boolean mayUse(PortalUser user, NetworkService service) {
        return isInAny(user, service.groups);
    }

    public static boolean isStanding(PortalUser user, NetworkService service) {
        return isInAny(user, service.standingGroups);
    }

    public static boolean needsApproval(PortalUser user, NetworkService service) {
        return !service.approvers.isEmpty() && !isStanding(user, service);
    }

    /** The most time that a grant may have left. A standing one covers a whole session. */
    public static int limit(NetworkService service, boolean standing, int sessionSeconds) {
        return standing ? Math.max(service.maxSeconds, sessionSeconds) : service.maxSeconds;
    }

    public static boolean approves(PortalUser user, NetworkService service) {
        return service.approvers.stream().anyMatch(user::isIn);
    }

    public static boolean mayDecide(PortalUser user, AccessRequest request, Policy policy) {
        return !user.name.equals(request.user)
                && policy.service(request.service)
                        .filter(service -> approves(user, service))
                        .isPresent();
    }

    /** The same refusal for a service that is hidden from the user as for one that does not exist. */
    static NetworkService usable(PortalUser user, String name, Policy policy) {
        return policy.service(name)
                .filter(service -> mayUse(user, service))
                .orElseThrow(() ->
                        ApiException.forbidden("There is no service " + SafeText.quoted(name) + " that you may use."));
    }

    /** The seconds that a grant has left once it is extended: never more than the limit. */
    static int extended(Grant grant, int moreSeconds, int limit, long now) {
        return (int) Math.min(limit, Math.max(0, grant.expires - now) / 1000 + moreSeconds);
    }

    private static boolean isInAny(PortalUser user, List<String> groups) {
        return groups.stream().anyMatch(group -> group.equals(NetworkService.EVERYONE) || user.isIn(group));
    }
}
