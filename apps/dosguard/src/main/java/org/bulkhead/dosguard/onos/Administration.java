package org.bulkhead.dosguard.onos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.guard.Limit;
import org.bulkhead.dosguard.guard.Mitigation;
import org.bulkhead.dosguard.guard.Settings;
import org.bulkhead.dosguard.guard.Window;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.northbound.api.WebhookSender;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;

/** The operator's side of dosguard. A change returns when it is stored. */
@Slf4j
public final class Administration implements DosguardService {
    private static final String LIMITS = "limits";
    private static final String WEBHOOK = "webhook";
    static final List<String> SENDER_FIELDS = List.of("port", "mac", "mitigation");
    static final List<String> INCIDENT_FIELDS =
            List.of("id", "port", "action", "signal", "active", "observed", "fields");

    private final Responder responder;
    private final Incidents incidents;
    private final RecordStore store;
    private final AuditLog audit;
    private JsonNode webhookTarget;
    private volatile String badSetting;

    public Administration(Responder responder, Incidents incidents, RecordStore store, AuditLog audit) {
        this.responder = responder;
        this.incidents = incidents;
        this.store = store;
        this.audit = audit;
        reload();
    }

    /** Puts into force what storage has, which on a cluster another node may have changed. */
    public synchronized void reload() {
        Map<String, JsonNode> stored = store.load(JsonNode.class);
        if (stored.containsKey(LIMITS)) {
            apply(Limit.readAll(Input.of(stored.get(LIMITS))));
        }
        if (!Objects.equals(stored.get(WEBHOOK), webhookTarget)) {
            webhookTarget = stored.get(WEBHOOK);
            incidents.setWebhook(webhookTarget == null ? null : new WebhookSender(webhookTarget));
        }
    }

    /** ONOS has stored the properties already, so a bad one can only be reported. */
    public void configure(Map<String, String> properties) {
        try {
            Settings settings = Settings.read(properties);
            responder.locked((guard, now) -> {
                guard.configure(settings, now);
                return null;
            });
            badSetting = null;
        } catch (Problem e) {
            badSetting = "the settings stay as they were: " + e.getMessage();
            log.error("A bad property; {}", badSetting);
        }
    }

    @Override
    public JsonNode status() {
        List<String> warnings = new ArrayList<>(responder.warnings());
        Optional.ofNullable(badSetting).ifPresent(warnings::add);
        incidents.webhook().flatMap(WebhookSender::failure).ifPresent(cause -> warnings.add("webhook: " + cause));
        ObjectNode status = responder.locked((guard, now) -> Json.object()
                .put("mitigations", guard.mitigations().active().size())
                .put("pressure", guard.isUnderPressure())
                .set("settings", guard.settings().toJson()));
        status.put("flows", responder.flowsCounted()).put("incidents", incidents.count());
        status.set("warnings", Json.strings(warnings));
        return status.set("windows", Json.array(responder.history(), Window::toJson));
    }

    @Override
    public JsonNode senders(Map<String, String> query) {
        ListQuery listing = new ListQuery(query, SENDER_FIELDS);
        return listing.page("senders", allSenders());
    }

    @Override
    public JsonNode mitigations(Map<String, String> query) {
        ListQuery listing = new ListQuery(query, INCIDENT_FIELDS);
        return listing.page("mitigations", allMitigations());
    }

    @Override
    public JsonNode incidents(Map<String, String> query) {
        return new ListQuery(query, INCIDENT_FIELDS).page("incidents", allIncidents());
    }

    @Override
    public JsonNode incident(String id) {
        return find(id, allIncidents());
    }

    static JsonNode find(String id, Stream<? extends JsonNode> incidents) {
        return incidents
                .filter(incident -> incident.get("id").asText().equals(id))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("id: there is no incident " + SafeText.quoted(id)));
    }

    @Override
    public JsonNode lift(String id, Actor actor) {
        long number = id.matches("[0-9]{1,18}") ? Long.parseLong(id) : 0;
        Mitigation lifted = responder
                .locked((guard, now) -> guard.mitigations().lift(number, "lifted by " + actor.name, now))
                .orElseThrow(() -> Problem.notFound("id: no mitigation " + SafeText.quoted(id) + " is active"));
        audit.record(AuditEvent.change("flood-lift", actor, "lifted mitigation " + number + " on " + lifted.port())
                .with("incident", number));
        return incident(Long.toString(number));
    }

    @Override
    public JsonNode limits() {
        return Limit.toJson(responder.locked((guard, now) -> guard.limits()));
    }

    @Override
    public synchronized JsonNode replaceLimits(JsonNode document, Actor actor) {
        List<Limit> limits = Limit.readAll(Input.of(document));
        store.put(LIMITS, Limit.toJson(limits));
        apply(limits);
        confirm(AuditEvent.change(
                "flood-limits", actor, "replaced dosguard's limits with " + limits.size() + " entries"));
        return Limit.toJson(limits);
    }

    @Override
    public JsonNode webhook() {
        return Json.object()
                .set(WEBHOOK, incidents.webhook().map(WebhookSender::toJson).orElse(null));
    }

    @Override
    public synchronized JsonNode setWebhook(JsonNode target, Actor actor) {
        WebhookSender sender = target == null ? null : new WebhookSender(target);
        if (target == null) {
            store.remove(WEBHOOK);
        } else {
            store.put(WEBHOOK, target);
        }
        webhookTarget = target;
        incidents.setWebhook(sender);
        String where = sender == null ? "none" : sender.toJson().get("host").asText();
        confirm(AuditEvent.change("flood-webhook", actor, "set dosguard's webhook to " + where));
        return webhook();
    }

    Stream<ObjectNode> allSenders() {
        return responder.locked((guard, now) -> guard.senders()).stream();
    }

    Stream<ObjectNode> allMitigations() {
        return new TreeMap<>(responder.active()).descendingMap().values().stream();
    }

    Stream<ObjectNode> allIncidents() {
        Map<Long, ObjectNode> active = responder.active();
        return incidents.newestFirst().stream()
                .map(stored -> active.getOrDefault(stored.get("id").asLong(), stored));
    }

    private void confirm(AuditEvent change) {
        audit.record(change.whenStored(store.stored()));
        store.flush();
    }

    private void apply(List<Limit> limits) {
        responder.locked((guard, now) -> {
            guard.setLimits(limits, now);
            return null;
        });
    }
}
