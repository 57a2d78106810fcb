package org.bulkhead.dosguard.onos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.guard.Mitigation;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.WebhookSender;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RecordStore;

/** The record of each mitigation: in storage, in the audit log and at the webhook. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class Incidents implements AutoCloseable {
    /** A mitigation as it stood when it changed. */
    static final class Change {
        final Mitigation mitigation;
        private final ObjectNode json;
        private final String sentence;

        Change(Mitigation mitigation) {
            this.mitigation = mitigation;
            json = mitigation.toJson();
            sentence = mitigation.describe();
        }
    }

    static final String STOPPED = "the app stopped";
    static final int KEPT = 1_000;

    private final RecordStore store;
    private final AuditLog audit;
    private final TreeMap<Long, ObjectNode> byId = new TreeMap<>();
    private long idsFrom;
    private WebhookSender webhook;

    public Incidents(RecordStore store, AuditLog audit, long now) {
        this(store, audit);
        store.load(JsonNode.class).forEach((id, json) -> byId.put(Long.valueOf(id), (ObjectNode) json));
        byId.forEach((id, json) -> {
            if (json.path("active").asBoolean()) {
                json.put("active", false)
                        .put("ended", Json.time(now))
                        .put("endedBy", STOPPED)
                        .putNull("expires");
                store.put(id.toString(), json);
            }
        });
    }

    /** Those of one run of one node of a cluster, which has a million ids of its own and leaves the others' alone. */
    public static Incidents ofRun(long run, RecordStore store, AuditLog audit) {
        Incidents own = new Incidents(store, audit);
        own.idsFrom = run * 1_000_000;
        return own;
    }

    synchronized long count() {
        return lastId() - idsFrom;
    }

    synchronized long lastId() {
        return byId.isEmpty() ? idsFrom : byId.lastKey();
    }

    synchronized List<ObjectNode> newestFirst() {
        return List.copyOf(byId.descendingMap().values());
    }

    synchronized Optional<WebhookSender> webhook() {
        return Optional.ofNullable(webhook);
    }

    /** Null for none. */
    synchronized void setWebhook(WebhookSender sender) {
        webhook().ifPresent(WebhookSender::close);
        webhook = sender;
    }

    /** An incident that has ended keeps the rules that it had last. */
    synchronized void record(Change change, ArrayNode rules) {
        long id = change.mitigation.id;
        boolean active = change.json.get("active").asBoolean();
        rules.forEach(rule -> ((ObjectNode) rule).remove("installed"));
        change.json.set(
                "rules", active || !byId.containsKey(id) ? rules : byId.get(id).get("rules"));
        byId.put(id, change.json);
        store.put(Long.toString(id), change.json);
        if (byId.size() > KEPT) {
            store.remove(byId.pollFirstEntry().getKey().toString());
        }

        String event = active ? change.json.get("action").asText() : "end";
        Actor sender = new Actor("dosguard", change.mitigation.port().toString());
        audit.record(new AuditEvent(AuditEvent.Stream.ALERTS, "flood-" + event, sender, change.sentence)
                .with("incident", id)
                .with("signal", change.json.get("signal").asText())
                .with("rate", change.json.get("rate")));
        webhook()
                .ifPresent(to -> to.send(Json.object()
                        .put("event", event)
                        .put("text", change.sentence)
                        .set("incident", change.json)));
    }

    @Override
    public void close() {
        setWebhook(null);
    }
}
