package org.bulkhead.common.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Text;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.json.Listing;
import org.bulkhead.common.store.JsonStore;

/**
 * The credentials of one app's agents. A token opens that app's agent routes and nothing else.
 *
 * <p>It is the agent's name, a dot and 256 random bits. Those cannot be guessed, so a plain hash is enough to store.
 */
public final class AgentTokens {
    public static final int MAX_AGENTS = 1_000;
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final String SCHEME = "Bearer ";
    private static final int SECRET_BYTES = 32;

    private final String app;
    private final JsonStore store;
    private final AuditLog audit;
    private final LongSupplier clock;
    private final SecureRandom random = new SecureRandom();
    private final NavigableMap<String, Agent> agents = new ConcurrentSkipListMap<>();

    /** Loads the app's agents from a store that holds nothing else. */
    public AgentTokens(String app, JsonStore store, AuditLog audit, LongSupplier clock) {
        this.app = app;
        this.store = store;
        this.audit = audit;
        this.clock = clock;
        store.load().forEach((name, stored) -> agents.put(name, new Agent(name, stored)));
    }

    /** Reads the name of an agent. */
    public static String name(Input input) {
        if (!NAME.matcher(input.text()).matches()) {
            throw input.isNot("a name of up to 64 letters, digits, dots, dashes and underscores");
        }
        return input.text();
    }

    /** Registers {@code {"name": …}}. The answer is the only place where its token is ever shown. */
    public synchronized ObjectNode add(Input request, Actor actor) {
        String name = name(request.withFields("name").field("name"));
        if (agents.containsKey(name)) {
            throw Problem.conflict("name: there is an agent " + name + " already; remove it to replace its token");
        }
        if (agents.size() >= MAX_AGENTS) {
            throw Problem.conflict("name: there are " + MAX_AGENTS + " agents already, which is the limit");
        }
        byte[] secret = new byte[SECRET_BYTES];
        random.nextBytes(secret);
        String token = name + "." + Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
        Agent agent = new Agent(
                name,
                Json.object()
                        .put("sha256", hash(token))
                        .put("created", Json.time(clock.getAsLong()))
                        .put("createdBy", actor.name));
        agents.put(name, agent);
        store.put(name, agent.stored);
        record("agent-added", actor, "added", name);
        return agent.toJson().put("token", token);
    }

    public synchronized ObjectNode remove(String name, Actor actor) {
        Agent agent = agents.remove(name);
        if (agent == null) {
            throw Problem.notFound("name: there is no agent " + Text.quoted(name));
        }
        store.remove(name);
        record("agent-removed", actor, "removed", name);
        return agent.toJson();
    }

    public ObjectNode list(Map<String, String> query) {
        return new Listing(query, List.of("name", "createdBy", "from"))
                .page("agents", agents.values().stream().map(Agent::toJson));
    }

    public Set<String> names() {
        return Set.copyOf(agents.keySet());
    }

    /** The agent whose token is in this Authorization header, which may be null. Never waits for storage. */
    public Actor authenticate(String authorization, String from) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw Problem.unauthenticated("Authorization: expected Bearer and an agent's token");
        }
        String token = authorization.substring(SCHEME.length()).strip();
        Agent agent = agents.get(token.substring(0, Math.max(0, token.lastIndexOf('.'))));
        // The time that comparing hashes takes tells nothing of the token.
        if (agent == null || !agent.stored.path("sha256").asText().equals(hash(token))) {
            throw Problem.unauthenticated("Authorization: this is not the token of an agent of " + app);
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

    private static String hash(String token) {
        return Hashing.sha256().hashString(token, UTF_8).toString();
    }

    private static final class Agent {
        final String name;
        final JsonNode stored;
        volatile String from;
        volatile long lastSeen;

        Agent(String name, JsonNode stored) {
            this.name = name;
            this.stored = stored;
        }

        ObjectNode toJson() {
            return Json.object()
                    .put("name", name)
                    .put("created", stored.path("created").asText())
                    .put("createdBy", stored.path("createdBy").asText())
                    .put("lastSeen", lastSeen == 0 ? null : Json.time(lastSeen))
                    .put("from", from);
        }
    }
}
