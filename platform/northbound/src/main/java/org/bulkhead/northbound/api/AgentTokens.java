package org.bulkhead.northbound.api;

import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RandomSecret;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;

/**
 * The credentials of one app's agents. A token opens that app's agent routes and nothing else.
 *
 * <p>It is the agent's name, a dot and 256 random bits. Those cannot be guessed, so a plain hash is enough to store.
 */
public final class AgentTokens {
    public static final int MAX_AGENTS = 1_000;
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final String SCHEME = "Bearer ";

    private final String app;
    private final RecordStore store;
    private final AuditLog audit;
    private final LongSupplier clock;

    private final NavigableMap<String, Agent> agents = new ConcurrentSkipListMap<>();

    /** Loads the app's agents from a store that holds nothing else. */
    public AgentTokens(String app, RecordStore store, AuditLog audit, LongSupplier clock) {
        this.app = app;
        this.store = store;
        this.audit = audit;
        this.clock = clock;
        store.load(StoredToken.class).forEach((name, stored) -> agents.put(name, new Agent(name, stored)));
    }

    /** Reads the name of an agent. */
    public static String name(UserInput input) {
        if (!NAME.matcher(input.text()).matches()) {
            throw input.isNot("a name of up to 64 letters, digits, dots, dashes and underscores");
        }
        return input.text();
    }

    /** The result is the only place where the token is ever shown. */
    public synchronized AgentInfo add(String name, Actor actor) {
        name(UserInput.named("name", name));
        if (agents.containsKey(name)) {
            throw ApiException.conflict("name: there is an agent " + name + " already; remove it to replace its token");
        }
        if (agents.size() >= MAX_AGENTS) {
            throw ApiException.conflict("name: there are " + MAX_AGENTS + " agents already, which is the limit");
        }
        String token = name + "." + RandomSecret.token();
        Agent agent =
                new Agent(name, new StoredToken(RandomSecret.hash(token), Json.time(clock.getAsLong()), actor.name));
        agents.put(name, agent);
        store.put(name, agent.stored);
        record("agent-added", actor, "added", name);
        return agent.describe(token);
    }

    public synchronized AgentInfo remove(String name, Actor actor) {
        Agent agent = agents.remove(name);
        if (agent == null) {
            throw ApiException.notFound("name: there is no agent " + SafeText.quoted(name));
        }
        store.remove(name);
        record("agent-removed", actor, "removed", name);
        return agent.describe(null);
    }

    public List<AgentInfo> list() {
        return agents.values().stream().map(agent -> agent.describe(null)).collect(Collectors.toList());
    }

    public Set<String> names() {
        return Set.copyOf(agents.keySet());
    }

    /** The agent whose token is in this Authorization header, which may be null. Never waits for storage. */
    public Actor authenticate(String authorization, String from) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw ApiException.unauthenticated("Authorization: expected Bearer and an agent's token");
        }
        String token = authorization.substring(SCHEME.length()).strip();
        Agent agent = agents.get(token.substring(0, Math.max(0, token.lastIndexOf('.'))));
        // The time that comparing hashes takes tells nothing of the token.
        if (agent == null || !agent.stored.sha256.equals(RandomSecret.hash(token))) {
            throw ApiException.unauthenticated("Authorization: this is not the token of an agent of " + app);
        }
        agent.from = from;
        agent.lastSeen = clock.getAsLong();
        return new Actor(agent.name, from);
    }

    private void record(String type, Actor actor, String verb, String name) {
        audit.record(AuditEvent.change(type, actor, verb + " " + app + "'s agent " + name)
                .with("app", app)
                .with("agent", name)
                .whenStored(store.stored()));
        store.flush();
    }

    @RequiredArgsConstructor
    static final class StoredToken {
        final String sha256;
        final String created;
        final String createdBy;
    }

    @RequiredArgsConstructor
    private static final class Agent {
        final String name;
        final StoredToken stored;
        volatile String from;
        volatile long lastSeen;

        AgentInfo describe(String token) {
            return new AgentInfo(name, stored.created, stored.createdBy, lastSeen, from, token);
        }
    }
}
