package org.bulkhead.isolation.portal.access;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.UserGrant;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.api.AccessRequest.State;
import org.bulkhead.isolation.portal.user.DeviceUsers;
import org.bulkhead.isolation.portal.user.Login;
import org.bulkhead.isolation.portal.user.LoginStore;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;

/**
 * Grants and revokes users' access, one decision at a time, so that nothing is granted on a right that has just gone.
 * The directory is asked before the lock is taken: a slow one must not hold up a revocation.
 */
@RequiredArgsConstructor
public final class AccessRequestService {

    private final IsolationService isolation;
    private final DeviceUsers users;
    private final LoginStore logins;
    private final SessionStore sessions;
    private final AccessRequestStore requests;
    private final UserGrants grants;
    private final AccessReview review;
    private final AuditLog audit;

    /** Switches a service on for the visitor's device or, if it is on, adds to its time. */
    public void enable(SignedInUser caller, String name, UserInput seconds, long now) {
        users.refresh(caller.user.name, caller.session.binding);
        synchronized (this) {
            PortalUser user = current(caller, now);
            NetworkService service = UserPermissions.usable(user, name, isolation.policy());
            if (UserPermissions.needsApproval(user, service)) {
                throw ApiException.forbidden(name + " needs approval, for more time too. Send a request.");
            }
            UserPermissions.requireProof(caller.session, service, now);
            // A guest's page offers the time that was left when it was drawn.
            int most = user.until == Long.MAX_VALUE
                    ? review.limit(user.name, caller.session.binding, service, now)
                    : Grant.MAX_SECONDS;
            grant(caller, service, seconds.integer(1, most), now);
        }
    }

    /** Switches on those of a bundle's services that are off and need neither approval nor more proof, each within its own limit. */
    public void enableBundle(SignedInUser caller, String bundle, UserInput seconds, long now) {
        users.refresh(caller.user.name, caller.session.binding);
        synchronized (this) {
            PortalUser user = current(caller, now);
            List<NetworkService> members = isolation.policy().services.stream()
                    .filter(service -> service.bundles.contains(bundle) && UserPermissions.mayUse(user, service))
                    .collect(Collectors.toList());
            if (members.isEmpty()) {
                throw ApiException.forbidden("There is no bundle " + SafeText.quoted(bundle) + " that you may use.");
            }
            int wanted = seconds.integer(1, Grant.MAX_SECONDS);
            members.stream()
                    .filter(service -> UserPermissions.isProven(caller.session, service, now)
                            && !UserPermissions.needsApproval(user, service)
                            && grants.find(user.name, caller.session.binding, service.name)
                                    .isEmpty())
                    .forEach(service -> grant(caller, service, wanted, now));
        }
    }

    /** Call when a user has signed in, or has shown more of themselves. */
    public synchronized void enableStanding(SignedInUser caller, long now) {
        PortalUser user = current(caller, now);
        grants.grantAll(isolation.policy().services.stream()
                .filter(service -> UserPermissions.isStanding(user, service)
                        && UserPermissions.isProven(caller.session, service, now))
                .map(service -> new UserGrant(
                        user.name,
                        caller.session.binding,
                        service.name,
                        review.limit(user.name, caller.session.binding, service, now),
                        caller.actor()))
                .collect(Collectors.toList()));
    }

    /** Ends one of the visitor's grants, on any of their devices. */
    public synchronized void disable(SignedInUser caller, String grantId) {
        Grant grant = grants.of(caller.user.name).stream()
                .filter(each -> each.id.equals(grantId))
                .findAny()
                .orElseThrow(() -> ApiException.notFound("That service is already off."));
        grants.end(grant, caller.actor());
    }

    public void request(SignedInUser caller, String name, UserInput seconds, UserInput reason, long now) {
        boolean needsOperator =
                review.lacksApprover(caller.user.name, UserPermissions.usable(caller.user, name, isolation.policy()));
        open(caller, name, seconds, reason, needsOperator, now);
    }

    private synchronized void open(
            SignedInUser caller, String name, UserInput seconds, UserInput reason, boolean needsOperator, long now) {
        PortalUser user = current(caller, now);
        NetworkService service = UserPermissions.usable(user, name, isolation.policy());
        if (!UserPermissions.needsApproval(user, service)) {
            throw ApiException.conflict(name + " needs no approval. Switch it on.");
        }
        UserPermissions.requireProof(caller.session, service, now);
        if (Notes.read(reason).isEmpty()) {
            throw reason.invalid("required");
        }
        List<AccessRequest> open = requests.matching(each -> each.isPending() && each.user.equals(caller.user.name));
        if (open.stream().anyMatch(each -> each.service.equals(name) && each.binding.equals(caller.session.binding))) {
            throw ApiException.conflict("You have already asked for " + name + " on this device.");
        }
        if (open.size() >= AccessRequestStore.MAX_PENDING_PER_USER) {
            throw ApiException.tooMany("You have " + open.size() + " requests waiting. Withdraw one first.");
        }
        AccessRequest request = AccessRequest.builder()
                .id(UUID.randomUUID().toString())
                .user(caller.user.name)
                .displayName(caller.user.label())
                .binding(caller.session.binding)
                .address(caller.address)
                .service(name)
                .seconds(seconds.integer(1, service.maxSeconds))
                .reason(Notes.read(reason))
                .needsOperator(needsOperator)
                .state(State.PENDING)
                .created(now)
                .changed(now)
                .grant(Optional.empty())
                .closedBy(Optional.empty())
                .comment(Optional.empty())
                .build();
        requests.record(request, caller.actor());
        requests.flush();
    }

    public synchronized void withdraw(SignedInUser caller, String id, long now) {
        AccessRequest request = requests.pending(id);
        if (!request.user.equals(caller.user.name)) {
            throw ApiException.forbidden("Only the requester can withdraw a request.");
        }
        close(request, State.WITHDRAWN, caller.actor(), "", now);
        requests.flush();
    }

    public void decide(SignedInUser caller, String id, boolean approve, UserInput comment, long now) {
        users.refresh(caller.user.name, caller.session.binding);
        refreshRequester(id);
        synchronized (this) {
            AccessRequest request = requests.pending(id);
            if (!UserPermissions.mayDecide(current(caller, now), request, isolation.policy())) {
                throw ApiException.forbidden(
                        "Only a member of an approving group other than the requester can decide this.");
            }
            conclude(request, approve, Notes.read(comment), caller.actor(), now);
        }
    }

    /** An operator approves a request, unless it is their own. */
    public AccessRequest approve(String id, UserInput comment, Actor actor, long now) {
        String requester = requests.pending(id).user;
        if (PortalUser.canonical(actor.name).equals(Optional.of(requester))) {
            throw ApiException.forbidden("Nobody can approve their own request.");
        }
        refreshRequester(id);
        synchronized (this) {
            return conclude(requests.pending(id), true, Notes.read(comment), actor, now);
        }
    }

    /** An operator declines a request. */
    public synchronized AccessRequest decline(String id, UserInput comment, Actor actor, long now) {
        AccessRequest declined = close(requests.pending(id), State.DECLINED, actor, Notes.read(comment), now);
        requests.flush();
        return declined;
    }

    /** Ends a user's sessions, logins, grants and open requests on some of their devices. Returns whether there were any. */
    public synchronized boolean signOut(String user, Predicate<String> onBinding, Actor actor, long now) {
        Set<String> devices = new TreeSet<>();
        sessions.of(user).stream()
                .map(session -> session.binding)
                .filter(onBinding)
                .forEach(devices::add);
        sessions.close(session -> session.user.equals(user) && onBinding.test(session.binding));
        for (Login login : logins.matching(each -> each.user.equals(user) && onBinding.test(each.binding))) {
            devices.add(login.binding);
            logins.remove(login);
        }
        for (AccessRequest request :
                requests.matching(each -> each.isPending() && each.user.equals(user) && onBinding.test(each.binding))) {
            devices.add(request.binding);
            close(request, State.WITHDRAWN, actor, "The device was signed out.", now);
        }
        for (Grant grant : grants.of(user)) {
            if (onBinding.test(grant.binding)) {
                devices.add(grant.binding);
                grants.end(grant, actor);
            }
        }
        if (!devices.isEmpty()) {
            audit.record(AuditEvent.change("sign-out", actor, user + " is signed out")
                    .with("bindings", String.join(",", devices)));
            sessions.flush();
            requests.flush();
            logins.flush();
        }
        return !devices.isEmpty();
    }

    /** The users who have a session, a login, a grant or an open request. */
    public Set<String> activeUsers() {
        Set<String> names = new HashSet<>(grants.users());
        sessions.all().forEach(session -> names.add(session.user));
        logins.matching(any -> true).forEach(login -> names.add(login.user));
        requests.matching(AccessRequest::isPending).forEach(request -> names.add(request.user));
        return names;
    }

    /** Ends whatever the policy, the directory or the clock no longer supports. */
    public synchronized void review(long now) {
        Policy policy = isolation.policy();
        for (Login login : logins.matching(each -> !review.holds(each.user, each.binding, now, user -> true))) {
            signOut(login.user, login.binding::equals, Actor.SYSTEM, now);
        }
        sessions.close(session ->
                sessions.hasExpired(session, now) || !review.holds(session.user, session.binding, now, user -> true));
        List<Grant> live = grants.reload();
        PortalImpact impact = review.impactOf(policy, live, now);
        for (Grant grant : live) {
            if (impact.endedGrants.contains(grant.id)) {
                grants.end(grant, Actor.SYSTEM);
            } else if (impact.shortenedGrants.containsKey(grant.id)) {
                grants.shorten(grant, impact.shortenedGrants.get(grant.id));
            }
        }
        closeLapsed(impact, now);
        requests.prune(live.stream().map(grant -> grant.id).collect(Collectors.toSet()), now);
    }

    /** What {@link #review} would do under this policy. */
    synchronized PortalImpact impactOf(Policy policy, long now) {
        return review.impactOf(policy, grants.reload(), now);
    }

    synchronized PolicyChangeResult changePolicy(
            Policy next, Function<PortalImpact, PolicyChangeResult> apply, long now) {
        PortalImpact impact = impactOf(next, now);
        PolicyChangeResult change = apply.apply(impact);
        closeLapsed(impact, now);
        requests.flush();
        return change;
    }

    private void closeLapsed(PortalImpact impact, long now) {
        impact.lapsedRequests.forEach(
                lapsed -> close(requests.pending(lapsed.id), State.LAPSED, Actor.SYSTEM, lapsed.reason, now));
    }

    private void refreshRequester(String id) {
        AccessRequest request = requests.pending(id);
        users.refresh(request.user, request.binding);
    }

    private PortalUser current(SignedInUser caller, long now) {
        return users.on(caller.user.name, caller.session.binding, now)
                .filter(any -> sessions.current(caller.session).isPresent())
                .orElseThrow(Authenticator::signedOut);
    }

    private AccessRequest conclude(AccessRequest request, boolean approve, String note, Actor actor, long now) {
        Policy policy = isolation.policy();
        Optional<String> lapseReason = review.lapseReason(request, policy, now);
        if (lapseReason.isPresent()) {
            close(request, State.LAPSED, Actor.SYSTEM, lapseReason.get(), now);
            throw ApiException.conflict("This request has lapsed. " + lapseReason.get());
        }
        if (approve) {
            IpAddress address = isolation
                    .findBinding(request.binding)
                    .flatMap(Binding::mainAddress)
                    .orElseThrow(() -> ApiException.conflict("The device has no address just now."));
            NetworkService service = policy.service(request.service).orElseThrow();
            Grant grant = grant(request.user, request.binding, address, service, request.seconds, actor, now);
            request = request.toBuilder().grant(Optional.of(grant.id)).build();
        }
        AccessRequest closed = close(request, approve ? State.APPROVED : State.DECLINED, actor, note, now);
        requests.flush();
        return closed;
    }

    private void grant(SignedInUser caller, NetworkService service, int seconds, long now) {
        grant(caller.user.name, caller.session.binding, caller.address, service, seconds, caller.actor(), now);
    }

    private Grant grant(
            String user,
            String binding,
            IpAddress address,
            NetworkService service,
            int seconds,
            Actor actor,
            long now) {
        int limit = review.limit(user, binding, service, now);
        return grants.find(user, binding, service.name)
                .map(grant -> isolation.extend(grant.id, UserPermissions.extended(grant, seconds, limit, now), actor))
                .orElseGet(() -> grants.grant(user, binding, address, service.name, Math.min(seconds, limit), actor));
    }

    private AccessRequest close(AccessRequest request, State outcome, Actor actor, String comment, long now) {
        AccessRequest closed = request.toBuilder()
                .state(outcome)
                .changed(now)
                .closedBy(Optional.of(actor.name))
                .comment(Optional.of(comment))
                .build();
        requests.record(closed, actor);
        return closed;
    }
}
