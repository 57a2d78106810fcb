package org.bulkhead.ops.operator;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.net.URI;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.oidc.api.OidcClient;
import org.bulkhead.oidc.api.OidcIdentity;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RandomSecret;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;

/** Single sign-on for the console. Its sessions are in this node's memory, so no token is ever stored. */
@RequiredArgsConstructor
public final class ConsoleSso {
    private static final String KEY = "sso";
    private static final int SESSION_HOURS = 12;
    private static final int MAX_SESSIONS = 10_000;
    private static final long CHECK_MILLIS = 30_000;

    private final Supplier<RecordStore> store;
    private final AuditLog audit;
    private final LongSupplier clock;
    private final Cache<String, Session> sessions = CacheBuilder.newBuilder()
            .maximumSize(MAX_SESSIONS)
            .expireAfterWrite(SESSION_HOURS, TimeUnit.HOURS)
            .build();
    private Optional<Setup> setup = Optional.empty();

    public ConsoleSsoSettings.ConsoleSsoInfo settings() {
        return current()
                .map(now -> now.settings)
                .map(own ->
                        new ConsoleSsoSettings.ConsoleSsoInfo(true, own.provider.withoutSecret(), own.url, own.roles))
                .orElse(new ConsoleSsoSettings.ConsoleSsoInfo(false, null, null, null));
    }

    /** Takes settings only once they have been seen to work. */
    public ConsoleSsoSettings.ConsoleSsoInfo configure(Optional<ConsoleSsoSettings> next, Actor actor) {
        next.ifPresent(settings -> new OidcClient(settings.provider).verify());
        next.ifPresentOrElse(
                settings -> store.get().put(KEY, settings), () -> store.get().remove(KEY));
        audit.record(AuditEvent.change(
                        "console-sso", actor, (next.isPresent() ? "set" : "removed") + " the console's single sign-on")
                .whenStored(store.get().stored()));
        store.get().flush();
        return settings();
    }

    Optional<String> label() {
        return current().map(now -> now.settings.provider.label);
    }

    URI begin(String browserKey) {
        Setup now = required();
        return now.client.begin(browserKey, URI.create(now.settings.url + "signed-in"), OidcClient.Demand.ANY_SESSION);
    }

    String finish(String browserKey, String query, String address) {
        Setup now = required();
        try {
            OidcIdentity identity = now.client.finish(browserKey, query);
            Operator operator = now.operatorOf(identity, address);
            String cookie = RandomSecret.token();
            sessions.put(RandomSecret.hash(cookie), new Session(identity, clock.getAsLong()));
            audit.record(
                    AuditEvent.change("console-sign-in", operator.actor(), operator.name + " signed in to the console")
                            .with("roles", operator.roles));
            return cookie;
        } catch (ApiException refusal) {
            audit.record(new AuditEvent(
                    AuditEvent.Stream.ALERTS, "sign-in-failed", new Actor("unknown", address), refusal.getMessage()));
            throw refusal;
        }
    }

    /** Asks the provider again if its last word is old. */
    Operator operatorOf(String cookie, String address) {
        String id = RandomSecret.hash(cookie);
        Session session = sessions.getIfPresent(id);
        Optional<Setup> now = current();
        Optional<OidcIdentity> identity =
                now.filter(any -> session != null).flatMap(own -> session.check(own.client, clock.getAsLong()));
        if (identity.isEmpty()) {
            sessions.invalidate(id);
            throw ApiException.unauthenticated("Your session has ended. Reload the page to sign in.");
        }
        return now.get().operatorOf(identity.get(), address);
    }

    Optional<URI> signOut(String cookie, String address) {
        Optional<OidcIdentity> identity = Optional.ofNullable(sessions.asMap().remove(RandomSecret.hash(cookie)))
                .map(session -> session.identity);
        identity.map(own -> SafeText.printable(own.name))
                .ifPresent(name -> audit.record(AuditEvent.change(
                        "console-sign-out", new Actor(name, address), name + " signed out of the console")));
        return identity.flatMap(own -> current().flatMap(now -> now.client.signOut(own, URI.create(now.settings.url))));
    }

    private Setup required() {
        return current().orElseThrow(() -> ApiException.notFound("The console has no single sign-on."));
    }

    /** Read each time, since another node or a restore may have changed it. */
    private synchronized Optional<Setup> current() {
        Optional<ConsoleSsoSettings> stored = store.get().load(KEY, ConsoleSsoSettings.class);
        if (!stored.map(Json::encode).equals(setup.map(own -> Json.encode(own.settings)))) {
            setup = stored.map(settings -> new Setup(settings, new OidcClient(settings.provider)));
        }
        return setup;
    }

    @RequiredArgsConstructor
    private static final class Setup {
        final ConsoleSsoSettings settings;
        final OidcClient client;

        Operator operatorOf(OidcIdentity identity, String address) {
            Set<Role> roles = settings.roles.of(identity.groups);
            if (roles.isEmpty()) {
                throw ApiException.forbidden(SafeText.quoted(identity.name) + " is in no group that has a role here.");
            }
            return new Operator(SafeText.printable(identity.name), roles, address, Optional.empty());
        }
    }

    private static final class Session {
        volatile OidcIdentity identity;
        private long asked;
        private long confirmed;

        Session(OidcIdentity identity, long now) {
            this.identity = identity;
            asked = now;
            confirmed = now;
        }

        /** One at a time, since a refresh token may work only once. */
        synchronized Optional<OidcIdentity> check(OidcClient client, long now) {
            if (now - asked >= CHECK_MILLIS) {
                asked = now;
                try {
                    Optional<OidcIdentity> answer = client.refresh(identity);
                    confirmed = answer.isPresent() ? now : 0;
                    identity = answer.orElse(identity);
                } catch (ApiException problem) {
                    confirmed = problem.code() == 503 ? confirmed : 0;
                }
            }
            return Optional.of(identity).filter(any -> now - confirmed < OidcClient.GRACE_MILLIS);
        }
    }
}
