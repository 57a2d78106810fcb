package org.bulkhead.isolation.portal.access;

import java.util.List;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.oidc.api.OidcClient;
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

    /** The most time that a grant may have left. A standing one covers a whole session, or a guest's whole visit. */
    public static int limit(PortalUser user, NetworkService service, int sessionSeconds, long now) {
        int usual = user.until == Long.MAX_VALUE ? sessionSeconds : Grant.MAX_SECONDS;
        int limit = isStanding(user, service) ? Math.max(service.maxSeconds, usual) : service.maxSeconds;
        return (int) Math.max(1, Math.min(limit, (user.until - now) / 1000));
    }

    /** What the user must show before they may switch the service on. */
    public static OidcClient.Demand demand(PortalSession session, NetworkService service, long now) {
        long oldest = service.recentSignInSeconds
                .map(seconds -> now - seconds * 1000L)
                .orElse(1L);
        if (service.secondFactor && session.secondFactor < oldest) {
            return OidcClient.Demand.SECOND_FACTOR;
        }
        return service.recentSignInSeconds.isPresent() && session.authenticated < oldest
                ? OidcClient.Demand.CREDENTIALS
                : OidcClient.Demand.ANY_SESSION;
    }

    static boolean isProven(PortalSession session, NetworkService service, long now) {
        return demand(session, service, now) == OidcClient.Demand.ANY_SESSION;
    }

    static void requireProof(PortalSession session, NetworkService service, long now) {
        if (!isProven(session, service, now)) {
            boolean factor = demand(session, service, now) == OidcClient.Demand.SECOND_FACTOR;
            throw ApiException.forbidden(service.name + " needs a " + (factor ? "second factor" : "recent sign-in")
                    + ". Confirm that it is you.");
        }
    }

    public static boolean approves(PortalUser user, NetworkService service) {
        return PortalUser.isMember(user.name) && service.approvers.stream().anyMatch(user::isIn);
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
        return groups.stream()
                .anyMatch(group ->
                        group.equals(NetworkService.EVERYONE) ? PortalUser.isMember(user.name) : user.isIn(group));
    }
}
