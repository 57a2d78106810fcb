package org.bulkhead.dosguard.onos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.RecordStore;

/** The operator's side of a cluster, in which each node guards the switches that it is the master of. */
public final class ClusterAdministration implements DosguardService, AutoCloseable {
    private static final String SUBJECT = "dosguard";
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final Comparator<JsonNode> NEWEST_FIRST = Comparator.comparing(
                    (JsonNode incident) -> Instant.parse(incident.get("started").asText()))
            .thenComparingLong(incident -> incident.get("id").asLong())
            .reversed();

    private final Administration local;
    private final ClusterRpc rpc;
    private final RecordStore history;
    private final Map<String, Supplier<JsonNode>> parts;
    private final Lifecycle running = new Lifecycle();

    /** The history holds the incidents of all nodes, also of those that are gone. */
    public ClusterAdministration(Administration local, ClusterRpc rpc, RecordStore history) {
        this.local = local;
        this.rpc = rpc;
        this.history = history;
        parts = Map.of(
                "status", local::status,
                "senders", () -> array(local.allSenders()),
                "mitigations", () -> array(local.allMitigations()),
                "incidents", () -> array(local.allIncidents()),
                "reload",
                        () -> {
                            local.reload();
                            return Json.object();
                        });
        running.own(rpc.serve(
                SUBJECT,
                asked -> ClusterMessage.of(
                        parts.get(asked.head(JsonNode.class).get("part").asText())
                                .get())));
        running.own(rpc.serve(SUBJECT + "-lift", asked -> {
            Actor actor = new Actor(
                    asked.head(JsonNode.class).get("name").asText(),
                    asked.head(JsonNode.class).get("from").asText());
            return ClusterMessage.of(
                    local.lift(asked.head(JsonNode.class).get("id").asText(), actor));
        }));
    }

    @Override
    public JsonNode status() {
        return Statuses.merge(fromAll("status"));
    }

    @Override
    public JsonNode senders(Map<String, String> query) {
        Comparator<JsonNode> highestFirst =
                Comparator.comparingDouble(sender -> -sender.get("load").asDouble());
        return new ListQuery(query, Administration.SENDER_FIELDS)
                .page("senders", rows("senders").sorted(highestFirst));
    }

    @Override
    public JsonNode mitigations(Map<String, String> query) {
        return new ListQuery(query, Administration.INCIDENT_FIELDS)
                .page("mitigations", rows("mitigations").sorted(NEWEST_FIRST));
    }

    @Override
    public JsonNode incidents(Map<String, String> query) {
        return new ListQuery(query, Administration.INCIDENT_FIELDS).page("incidents", allIncidents());
    }

    @Override
    public JsonNode incident(String id) {
        return Administration.find(id, allIncidents());
    }

    @Override
    public JsonNode lift(String id, Actor actor) {
        try {
            return local.lift(id, actor);
        } catch (Problem notHere) {
            ClusterMessage asked = ClusterMessage.of(
                    Json.object().put("id", id).put("name", actor.name).put("from", actor.from));
            return rpc.callOthers(SUBJECT + "-lift", asked, PATIENCE).values().stream()
                    .findAny()
                    .orElseThrow(() -> notHere)
                    .head(JsonNode.class);
        }
    }

    @Override
    public JsonNode limits() {
        return local.limits();
    }

    @Override
    public JsonNode replaceLimits(JsonNode document, Actor actor) {
        return everywhere(local.replaceLimits(document, actor));
    }

    @Override
    public JsonNode webhook() {
        return local.webhook();
    }

    @Override
    public JsonNode setWebhook(JsonNode target, Actor actor) {
        return everywhere(local.setWebhook(target, actor));
    }

    /** Each node trims only what it has written since it started. */
    public void trimHistory() {
        history.load(JsonNode.class).values().stream()
                .sorted(NEWEST_FIRST)
                .skip(Incidents.KEPT)
                .forEach(old -> history.remove(old.get("id").asText()));
    }

    @Override
    public void close() {
        running.close();
    }

    private Stream<JsonNode> allIncidents() {
        Map<String, JsonNode> byId = new HashMap<>(history.load(JsonNode.class));
        // Those that really go on are replaced below.
        byId.values().stream()
                .filter(each -> each.get("active").asBoolean())
                .forEach(each -> ((ObjectNode) each)
                        .put("active", false)
                        .put("endedBy", "its node is gone")
                        .putNull("expires"));
        rows("incidents").forEach(each -> byId.put(each.get("id").asText(), each));
        return byId.values().stream().sorted(NEWEST_FIRST).limit(Incidents.KEPT);
    }

    /** A node that misses this reads the change from storage within seconds. */
    private JsonNode everywhere(JsonNode stored) {
        rpc.callOthers(SUBJECT, ClusterMessage.of(Json.object().put("part", "reload")), PATIENCE);
        return stored;
    }

    private Stream<JsonNode> rows(String part) {
        return fromAll(part).stream().flatMap(Streams::stream);
    }

    private List<JsonNode> fromAll(String part) {
        List<JsonNode> all = new ArrayList<>(List.of(parts.get(part).get()));
        rpc.callOthers(SUBJECT, ClusterMessage.of(Json.object().put("part", part)), PATIENCE)
                .values()
                .forEach(answer -> all.add(answer.head(JsonNode.class)));
        return all;
    }

    private static JsonNode array(Stream<? extends JsonNode> rows) {
        return Json.array(rows.collect(Collectors.toList()), row -> row);
    }
}
