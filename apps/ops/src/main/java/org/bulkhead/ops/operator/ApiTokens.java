package org.bulkhead.ops.operator;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RandomSecret;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;

/** The tokens that stand for an operator in scripts. A token is its name, a dot and 256 random bits. */
@RequiredArgsConstructor
public final class ApiTokens {
    private static final int MAX_TOKENS = 1_000;

    private final Supplier<RecordStore> store;
    private final AuditLog audit;
    private final LongSupplier clock;

    public List<TokenInfo> list() {
        return new TreeMap<>(all()).values().stream().map(stored -> stored.info).collect(Collectors.toList());
    }

    public synchronized TokenInfo.IssuedToken issue(TokenRequest request, Operator operator) {
        Actor actor = operator.actingAs(Role.ADMIN);
        if (operator.token.isPresent()) {
            throw ApiException.forbidden("a token cannot make another, which would outlast it");
        }
        String name = AgentTokens.name(UserInput.named("name", request.name));
        request.apis.stream()
                .filter(api -> !api.matches("[a-z0-9]+(/[a-z0-9]+)?"))
                .findAny()
                .ifPresent(api -> {
                    throw UserInput.named("apis", api)
                            .isNot("a path after /onos/, such as dosguard or isolation/portal");
                });
        Map<String, Stored> present = all();
        if (present.containsKey(name)) {
            throw ApiException.conflict("name: there is a token " + name + " already; revoke it to replace it");
        }
        if (present.size() >= MAX_TOKENS) {
            throw ApiException.conflict("name: there are " + MAX_TOKENS + " tokens already, which is the limit");
        }
        long now = clock.getAsLong();
        TokenInfo info =
                new TokenInfo(name, request.role, request.apis, actor.name, now, now + request.seconds * 1000L);
        String token = name + "." + RandomSecret.token();
        store.get().put(name, new Stored(info, RandomSecret.hash(token)));
        record("token-added", actor, "made", info);
        return new TokenInfo.IssuedToken(info, token);
    }

    public synchronized TokenInfo revoke(String name, Actor actor) {
        TokenInfo info = Optional.ofNullable(all().get(name))
                .orElseThrow(() -> ApiException.notFound("name: there is no token " + SafeText.quoted(name)))
                .info;
        store.get().remove(name);
        record("token-revoked", actor, "revoked", info);
        return info;
    }

    Operator operatorOf(String token, String path, String address) {
        TokenInfo info = Optional.ofNullable(all().get(token.substring(0, Math.max(0, token.lastIndexOf('.')))))
                .filter(stored -> stored.sha256.equals(RandomSecret.hash(token)))
                .orElseThrow(() -> refuse("unknown", address, "this is not an API token"))
                .info;
        if (clock.getAsLong() >= info.expires) {
            throw refuse(info.createdBy, address, "the token " + info.name + " expired at " + Json.time(info.expires));
        }
        if (!info.apis.isEmpty() && info.apis.stream().noneMatch(api -> path.equals("/onos/" + api))) {
            throw ApiException.forbidden("Authorization: this token opens only " + String.join(", ", info.apis));
        }
        return new Operator(info.createdBy, Set.of(info.role), address, Optional.of(info.name));
    }

    private Map<String, Stored> all() {
        return store.get().load(Stored.class);
    }

    private ApiException refuse(String user, String address, String cause) {
        audit.record(new AuditEvent(AuditEvent.Stream.ALERTS, "token-refused", new Actor(user, address), cause));
        return ApiException.unauthenticated("Authorization: " + cause);
    }

    private void record(String type, Actor actor, String verb, TokenInfo info) {
        audit.record(AuditEvent.change(type, actor, verb + " the API token " + info.name)
                .with("role", info.role)
                .with("apis", String.join(",", info.apis))
                .with("expires", Json.time(info.expires))
                .whenStored(store.get().stored()));
        store.get().flush();
    }

    @RequiredArgsConstructor
    static final class Stored {
        final TokenInfo info;
        final String sha256;
    }
}
