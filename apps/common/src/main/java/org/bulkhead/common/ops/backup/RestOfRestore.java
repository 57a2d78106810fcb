package org.bulkhead.common.ops.backup;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.json.Json;

/** What follows the shelves in a restore, once the apps run again. It is stored with them, for whoever gets to do it. */
final class RestOfRestore {
    /** Only its settings and wiring count. */
    final State configuration;

    private final String type;
    private final Actor actor;
    private final String message;

    /** The type, actor and message are those of the audit event that ends it. */
    RestOfRestore(State configuration, String type, Actor actor, String message) {
        this.configuration = configuration;
        this.type = type;
        this.actor = actor;
        this.message = message;
    }

    static RestOfRestore read(String stored) {
        JsonNode json;
        try {
            json = Json.parse(stored);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("the record of a restore is damaged", e);
        }
        State state = new State();
        state.settings.putAll(
                BackupFile.fields(json.get("settings"), each -> BackupFile.fields(each, JsonNode::asText)));
        state.wiring.putAll(BackupFile.fields(json.get("wiring"), each -> BackupFile.fields(each, value -> value)));
        Actor actor = new Actor(json.get("actor").asText(), json.get("from").textValue());
        return new RestOfRestore(
                state, json.get("type").asText(), actor, json.get("message").asText());
    }

    AuditEvent event() {
        return AuditEvent.change(type, actor, message);
    }

    String toStored() {
        ObjectNode json = Json.object()
                .put("type", type)
                .put("actor", actor.name)
                .put("from", actor.from)
                .put("message", message);
        ObjectNode settings = json.putObject("settings");
        configuration.settings.forEach((component, values) -> values.forEach(settings.putObject(component)::put));
        ObjectNode wiring = json.putObject("wiring");
        configuration.wiring.forEach((app, configs) -> wiring.putObject(app).setAll(configs));
        return json.toString();
    }
}
