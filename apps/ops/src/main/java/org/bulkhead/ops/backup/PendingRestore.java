package org.bulkhead.ops.backup;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.Json;

/** What is left of a restore once the apps run again. It is stored with their state, for whichever node gets to do it. */
@RequiredArgsConstructor
final class PendingRestore {
    // The audit event that ends the restore.
    final String type;
    final String actor;
    final String from;
    final String message;

    final Map<String, Map<String, String>> settings;
    final Map<String, Map<String, JsonNode>> wiring;

    static PendingRestore of(StateSnapshot state, String type, Actor actor, String message) {
        return new PendingRestore(type, actor.name, actor.from, message, state.settings, state.wiring);
    }

    static PendingRestore read(String stored) {
        try {
            return Json.decode(Json.parse(stored), PendingRestore.class);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("the record of a restore is damaged", e);
        }
    }

    StateSnapshot configuration() {
        StateSnapshot state = new StateSnapshot();
        state.settings.putAll(settings);
        state.wiring.putAll(wiring);
        return state;
    }

    AuditEvent event() {
        return AuditEvent.change(type, new Actor(actor, from), message);
    }

    String toStored() {
        return Json.encode(this).toString();
    }
}
