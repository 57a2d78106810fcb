package org.bulkhead.isolation.portal.access;

import com.google.common.collect.Lists;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.isolation.portal.user.Login;
import org.bulkhead.isolation.portal.user.LoginStore;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.oidc.api.OidcClient;
import org.bulkhead.oidc.api.OidcIdentity;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;

/** Signs users in at an OpenID provider, and keeps asking it whether they still may be. */
@Slf4j
@RequiredArgsConstructor
public final class SingleSignOn {
    /** After these, the rest of a round would only wait for timeouts. */
    private static final int DOWN_AFTER_FAILURES = 3;

    /** Between a login and its first session. */
    private static final long SETTLE_MILLIS = 60_000;

    private final Supplier<Optional<OidcClient>> provider;
    private final IsolationService isolation;
    private final UserLookup users;
    private final LoginStore logins;
    private final SessionStore sessions;
    private final AccessRequestStore requests;
    private final Authenticator authenticator;
    private final AccessRequestService access;
    private final AuditLog audit;
    private final Map<String, Long> unansweredSince = new HashMap<>();
    private volatile Optional<String> failure = Optional.empty();

    public Optional<String> label() {
        return provider.get().map(client -> client.settings.label);
    }

    /** Why the last question got no answer. */
    public Optional<String> failure() {
        return failure.filter(any -> provider.get().isPresent());
    }

    /** Where to send the browser. It comes back to the portal's first page. */
    public URI begin(IpAddress peer, URI portal, OidcClient.Demand demand, long now) {
        Binding device = authenticator.deviceAt(peer);
        authenticator.countChange(device, now);
        return client().begin(device.id, portal, demand);
    }

    /** Takes the query that the browser came back with, and returns the new session's cookie. */
    public String finish(IpAddress peer, String query, String browser, long now) {
        Binding device = authenticator.deviceAt(peer);
        Login login =
                authenticator.attempt(device, peer, now, () -> loginOf(client().finish(device.id, query), device, now));
        logins.put(login);
        logins.flush();
        OidcIdentity identity = login.identity.orElseThrow();
        // A provider that gives no time has vouched for the second factor, and for nothing recent.
        Proof proof = new Proof(Math.max(1, Math.min(now, identity.authenticated)), identity.secondFactor);
        return authenticator.open(
                new PortalUser(login.user, login.displayName, login.groups), device, peer, browser, "sso", proof, now);
    }

    /** Signs the user out of the device, and returns where the browser does the same at the provider. */
    public Optional<URI> signOut(SignedInUser caller, URI portal, long now) {
        Optional<OidcIdentity> identity = logins.of(caller.user.name, caller.session.binding).stream()
                .flatMap(login -> login.identity.stream())
                .findAny();
        access.signOut(caller.user.name, caller.session.binding::equals, caller.actor(), now);
        return identity.flatMap(own -> provider.get().flatMap(client -> client.signOut(own, portal)));
    }

    /** Asks the provider about each login, and ends the access that its answers no longer support. */
    public synchronized void recheck(long now) {
        List<Login> all = logins.matching(login -> login.method == LoginMethod.SSO);
        unansweredSince.keySet().retainAll(Set.copyOf(Lists.transform(all, login -> login.id)));
        int failuresInARow = 0;
        for (Login login : all) {
            if (now - login.since > SETTLE_MILLIS && !isInUse(login)) {
                logins.remove(login);
            } else if (failuresInARow < DOWN_AFTER_FAILURES && ask(login, now)) {
                failuresInARow = 0;
                unansweredSince.remove(login.id);
            } else {
                failuresInARow++;
                if (now - unansweredSince.computeIfAbsent(login.id, first -> now) >= OidcClient.GRACE_MILLIS) {
                    end(login, now);
                }
            }
        }
    }

    /** Returns whether the provider answered. */
    private boolean ask(Login login, long now) {
        OidcIdentity known = login.identity.orElseThrow();
        Optional<OidcIdentity> answer;
        try {
            answer = provider.get()
                    .flatMap(client -> client.refresh(known))
                    .filter(fresh -> fresh.name.equals(known.name));
        } catch (ApiException problem) {
            if (problem.code() == 503) {
                if (failure.isEmpty()) {
                    log.warn("{}", problem.getMessage());
                }
                failure = Optional.of(problem.getMessage());
                return false;
            }
            audit.record(new AuditEvent(
                    AuditEvent.Stream.ALERTS,
                    "sign-in-failed",
                    new Actor(login.user, "the provider"),
                    problem.getMessage()));
            answer = Optional.empty();
        }
        failure = Optional.empty();
        answer.ifPresentOrElse(fresh -> update(login, fresh, now), () -> end(login, now));
        return true;
    }

    private void update(Login login, OidcIdentity fresh, long now) {
        logins.replace(
                login,
                login.toBuilder()
                        .displayName(fresh.displayName)
                        .groups(fresh.groups)
                        .identity(Optional.of(fresh))
                        .build());
        if (!fresh.groups.equals(login.groups)) {
            access.review(now);
        }
    }

    /** Unless the user has signed in anew meanwhile. */
    private void end(Login login, long now) {
        if (logins.find(login.id).orElse(null) == login) {
            access.signOut(login.user, login.binding::equals, Actor.SYSTEM, now);
        }
    }

    private boolean isInUse(Login login) {
        return sessions.of(login.user).stream().anyMatch(session -> session.binding.equals(login.binding))
                || isolation.grantsOf(login.binding).stream()
                        .anyMatch(grant -> grant.user.equals(Optional.of(login.user)))
                || !requests.matching(request -> request.isPending()
                                && request.user.equals(login.user)
                                && request.binding.equals(login.binding))
                        .isEmpty();
    }

    private Login loginOf(OidcIdentity identity, Binding device, long now) {
        String name = PortalUser.canonical(identity.name)
                .orElseThrow(() -> ApiException.forbidden(
                        "The provider calls you " + SafeText.quoted(identity.name) + ", which cannot be a user name."));
        boolean taken = users.isLocal(name)
                || !logins.matching(other -> other.user.equals(name)
                                && other.identity
                                        .filter(theirs -> !theirs.subject.equals(identity.subject))
                                        .isPresent())
                        .isEmpty();
        if (taken) {
            throw ApiException.forbidden(
                    "The name " + name + " belongs to another account here. Tell the network team.");
        }
        return Login.builder()
                .id("sso/" + device.id + "/" + name)
                .method(LoginMethod.SSO)
                .user(name)
                .displayName(identity.displayName)
                .binding(device.id)
                .groups(identity.groups)
                .since(now)
                .identity(Optional.of(identity))
                .build();
    }

    private OidcClient client() {
        return provider.get().orElseThrow(() -> ApiException.notFound("This portal has no single sign-on."));
    }
}
