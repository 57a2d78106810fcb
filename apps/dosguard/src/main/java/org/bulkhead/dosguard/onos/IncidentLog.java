package org.bulkhead.dosguard.onos;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.api.MitigationEvent;
import org.bulkhead.dosguard.api.MitigationEvent.Type;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.WebhookSender;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RecordStore;

/** Records each change to a mitigation: in storage, in the audit log, at the webhook and as an event. */
@RequiredArgsConstructor
public final class IncidentLog implements AutoCloseable {
    static final String STOPPED = "the app stopped";
    static final int KEPT = 1_000;

    @RequiredArgsConstructor
    static final class WebhookMessage {
        final String event;
        final String text;
        final Incident incident;
    }

    private final RecordStore store;
    private final AuditLog audit;
    private final Consumer<MitigationEvent> events;
    /** Ids begin after this. On a cluster, each run of each node has a range of its own. */
    private final long idsFrom;

    private final TreeMap<Long, Incident> byId = new TreeMap<>();
    private WebhookSender webhook;

    /** For a single node: loads the incidents of earlier runs, and ends those that were left active. */
    public synchronized void recover(long now) {
        for (Incident stored : stored().values()) {
            if (stored.active) {
                put(interrupted(stored, STOPPED, Optional.of(Json.time(now))));
            } else {
                byId.put(Long.valueOf(stored.id), stored);
            }
        }
    }

    static Incident interrupted(Incident incident, String cause, Optional<String> ended) {
        return incident.toBuilder()
                .active(false)
                .ended(ended)
                .endedBy(Optional.of(cause))
                .expires(Optional.empty())
                .build();
    }

    /** On a cluster, those of all nodes, also of nodes that are gone. */
    Map<String, Incident> stored() {
        return store.load(Incident.class);
    }

    void removeStored(Incident incident) {
        store.remove(incident.id);
    }

    synchronized long count() {
        return lastId() - idsFrom;
    }

    synchronized long lastId() {
        return byId.isEmpty() ? idsFrom : byId.lastKey();
    }

    synchronized List<Incident> newestFirst() {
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
    synchronized void record(Incident changed, String message) {
        long id = Long.parseLong(changed.id);
        Incident before = byId.get(id);
        List<Incident.Rule> rules = changed.active || before == null ? changed.rules : before.rules;
        Incident incident = changed.withRules(rules.stream()
                .map(rule -> rule.withInstalled(Optional.empty()))
                .collect(Collectors.toUnmodifiableList()));
        put(incident);
        if (byId.size() > KEPT) {
            removeStored(byId.pollFirstEntry().getValue());
        }
        String step = incident.active ? incident.action.toString() : "end";
        audit.record(new AuditEvent(
                        AuditEvent.Stream.ALERTS,
                        "flood-" + step,
                        new Actor("dosguard", incident.port.toString()),
                        message)
                .with("incident", id)
                .with("signal", incident.signal)
                .with("rate", incident.rate));
        webhook().ifPresent(sender -> sender.send(new WebhookMessage(step, message, incident)));
        Type whileActive = before == null ? Type.MITIGATION_STARTED : Type.MITIGATION_UPDATED;
        events.accept(new MitigationEvent(incident.active ? whileActive : Type.MITIGATION_ENDED, incident));
    }

    @Override
    public void close() {
        setWebhook(null);
    }

    private void put(Incident incident) {
        byId.put(Long.valueOf(incident.id), incident);
        store.put(incident.id, incident);
    }
}
