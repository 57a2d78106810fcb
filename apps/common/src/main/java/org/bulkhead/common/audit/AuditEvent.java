package org.bulkhead.common.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import java.util.Locale;
import java.util.Map;
import org.bulkhead.common.json.Json;

/** Something that happened, for the audit log. */
public final class AuditEvent {
    /** Each stream has disk space of its own, so a flood in one cannot push events out of another. */
    public enum Stream {
        /** What people decided. Never folded. */
        CHANGES,
        /** What devices did that an operator should look at. */
        ALERTS,
        /** Traffic that the policy does not allow. */
        DENIALS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final Stream stream;
    /** A stable name to search and alert on, such as {@code grant} or {@code spoofing}. */
    public final String type;

    public final Actor actor;
    /** A sentence. Events with the same type, actor and message are repeats of each other. */
    public final String message;

    public final Map<String, String> details;

    public AuditEvent(Stream stream, String type, Actor actor, String message) {
        this(stream, type, actor, message, Map.of());
    }

    private AuditEvent(Stream stream, String type, Actor actor, String message, Map<String, String> details) {
        this.stream = stream;
        this.type = type;
        this.actor = actor;
        this.message = message;
        this.details = details;
    }

    public static AuditEvent change(String type, Actor actor, String message) {
        return new AuditEvent(Stream.CHANGES, type, actor, message);
    }

    /** A copy with one more detail, for programs to read. */
    public AuditEvent with(String name, Object value) {
        Map<String, String> more = ImmutableMap.<String, String>builder()
                .putAll(details)
                .put(name, value.toString())
                .build();
        return new AuditEvent(stream, type, actor, message, more);
    }

    ObjectNode toJson(long time, long count) {
        ObjectNode json = Json.object()
                .put("version", 1)
                .put("time", Json.time(time))
                .put("stream", stream.toString())
                .put("type", type)
                .put("actor", actor.name)
                .put("from", actor.from)
                .put("message", message)
                .put("count", count);
        details.forEach(json.putObject("details")::put);
        return json;
    }
}
