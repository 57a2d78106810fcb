package org.bulkhead.isolation.portal.server;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Ordering;
import com.google.common.collect.Streams;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.access.AccessRequestStore;
import org.bulkhead.isolation.portal.access.FavouriteStore;
import org.bulkhead.isolation.portal.access.Guests;
import org.bulkhead.isolation.portal.access.PortalSession;
import org.bulkhead.isolation.portal.access.SecondFactors;
import org.bulkhead.isolation.portal.access.SessionStore;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.access.UserGrants;
import org.bulkhead.isolation.portal.access.UserPermissions;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.user.LoginStore;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.runtime.api.Json;

/** Collects what one user may see of the policy, their devices and the requests. */
@RequiredArgsConstructor
public final class UserOverview {
    private static final int MAX_CONNECTIONS = 100;
    private static final int MAX_HISTORY = 20;

    private final IsolationService isolation;
    private final UserLookup users;
    private final LoginStore logins;
    private final SessionStore sessions;
    private final AccessRequestStore requests;
    private final UserGrants grants;
    private final FavouriteStore favourites;
    private final SecondFactors secondFactors;
    private final Guests guests;

    UserState of(SignedInUser caller, String csrf, long now) {
        Policy policy = isolation.policy();
        PortalUser user = caller.user;
        String here = caller.session.binding;
        if (caller.mustChangePassword) {
            return new UserState(
                    now,
                    describe(caller, List.of(), false),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    0,
                    csrf);
        }
        List<NetworkService> usable = policy.services.stream()
                .filter(service -> UserPermissions.mayUse(user, service))
                .collect(toList());
        boolean approver = guests.isSponsor(user)
                || policy.services.stream().anyMatch(service -> UserPermissions.approves(user, service));
        return new UserState(
                now,
                describe(caller, user.groups, approver),
                services(usable, caller, now),
                devices(user.name, here),
                blocked(usable, here),
                approvals(user, policy),
                guests.waitingFor(user),
                guests.maxSeconds(),
                csrf);
    }

    private UserState.User describe(SignedInUser caller, List<String> groups, boolean approver) {
        PortalUser user = caller.user;
        return new UserState.User(
                user.name,
                user.label(),
                groups,
                users.isLocal(user.name),
                approver,
                caller.mustChangePassword,
                Lists.transform(logins.of(user.name, caller.session.binding), login -> login.method),
                users.known(user.name).isPresent(),
                secondFactors.has(user.name),
                guests.passOf(user));
    }

    private List<UserState.ServiceRow> services(List<NetworkService> usable, SignedInUser caller, long now) {
        PortalUser user = caller.user;
        String here = caller.session.binding;
        Map<String, UserState.ServiceRow> rows = new LinkedHashMap<>();
        Set<String> marked = Set.copyOf(favourites.of(user.name));
        for (NetworkService service : usable) {
            boolean standing = UserPermissions.isStanding(user, service);
            rows.put(
                    service.name,
                    new UserState.ServiceRow(
                            service.name,
                            service.description,
                            UserPermissions.limit(user, service, sessions.lifeSeconds(), now),
                            standing ? List.of() : service.approvers,
                            standing,
                            service.bundles,
                            marked.contains(service.name),
                            UserPermissions.demand(caller.session, service, now)));
        }
        // Both loops go from oldest to newest, so that the last one stays.
        for (Grant grant : Ordering.from(Comparator.comparingLong((Grant each) -> each.expires))
                .sortedCopy(isolation.grantsOf(here))) {
            UserState.ServiceRow row = rows.get(grant.service);
            if (row != null && grant.user.equals(Optional.of(user.name))) {
                row.grant = UserState.GrantRow.of(grant);
            } else if (row != null) {
                row.otherGrant = UserState.GrantRow.of(grant);
            }
        }
        for (AccessRequest request :
                Lists.reverse(requests.matching(each -> each.user.equals(user.name) && each.binding.equals(here)))) {
            Optional.ofNullable(rows.get(request.service)).ifPresent(row -> row.request = request);
        }
        return List.copyOf(rows.values());
    }

    private List<UserState.Device> devices(String user, String here) {
        List<PortalSession> open = sessions.of(user);
        ListMultimap<String, Grant> byDevice = Multimaps.index(grants.of(user), grant -> grant.binding);
        return Streams.concat(
                        Stream.of(here), open.stream().map(session -> session.binding), byDevice.keySet().stream())
                .distinct()
                .flatMap(id -> isolation.findBinding(id).stream())
                .map(binding -> device(binding, here, open, byDevice.get(binding.id)))
                .collect(toList());
    }

    private UserState.Device device(Binding binding, String here, List<PortalSession> open, List<Grant> own) {
        Optional<PortalSession> session =
                open.stream().filter(each -> each.binding.equals(binding.id)).findFirst();
        Set<String> services = own.stream().map(grant -> grant.service).collect(Collectors.toSet());
        // On a shared device, the user must not see the connections of other users' grants.
        List<UserState.ConnectionRow> connections = isolation.connectionsOf(binding.id).stream()
                .filter(live -> live.decision.service.filter(services::contains).isPresent())
                .sorted(Comparator.comparingLong(live -> -live.started))
                .map(live -> new UserState.ConnectionRow(
                        live.decision.service.orElseThrow(),
                        live.connection.target(),
                        live.connection.sourcePort > 0
                                ? OptionalInt.of(live.connection.sourcePort)
                                : OptionalInt.empty(),
                        live.started))
                .collect(toList());
        return new UserState.Device(
                binding.id,
                binding.id.equals(here),
                session.map(each -> each.browser),
                session.map(each -> Json.time(each.created)),
                binding.station.mac,
                connections.size(),
                binding.addresses(),
                Lists.transform(own, UserState.GrantRow::of),
                connections.subList(0, Math.min(MAX_CONNECTIONS, connections.size())));
    }

    private List<UserState.Attempt> blocked(List<NetworkService> usable, String here) {
        Set<String> names = usable.stream().map(service -> service.name).collect(Collectors.toSet());
        return isolation.blockedAttemptsOf(here).stream()
                .map(attempt -> new UserState.Attempt(
                        attempt.target,
                        attempt.last,
                        attempt.services.stream().filter(names::contains).collect(toList())))
                .collect(toList());
    }

    private List<AccessRequest> approvals(PortalUser user, Policy policy) {
        List<AccessRequest> theirs = requests.matching(request -> UserPermissions.mayDecide(user, request, policy));
        Stream<AccessRequest> history = theirs.stream()
                .filter(request -> !request.isPending())
                .sorted(Comparator.comparingLong(request -> -request.changed))
                .limit(MAX_HISTORY);
        return Stream.concat(theirs.stream().filter(AccessRequest::isPending), history)
                .collect(toList());
    }
}
