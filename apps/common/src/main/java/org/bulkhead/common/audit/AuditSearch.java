package org.bulkhead.common.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Listing;

/** Searches the audit log with a list's usual query, and {@code since} and {@code until}. */
public final class AuditSearch {
    private static final List<String> FIELDS = List.of("stream", "type", "actor", "from", "details", "since", "until");

    private AuditSearch() {}

    /** A page of {@code events}, newest first. */
    public static ObjectNode page(AuditLog log, Map<String, String> query) {
        Input input = Input.of(query);
        long since = input.field("since").optional(Input::time).orElse(Long.MIN_VALUE);
        long until = input.field("until").optional(Input::time).orElse(Long.MAX_VALUE);
        Set<AuditEvent.Stream> streams = input.field("stream")
                .optional(name -> EnumSet.of(name.oneOf(AuditEvent.Stream.class)))
                .orElse(EnumSet.allOf(AuditEvent.Stream.class));
        Map<String, String> rest = new HashMap<>(query);
        rest.keySet().removeAll(List.of("since", "until"));
        return new Listing(rest, FIELDS)
                .page(
                        "events",
                        log.read(streams)
                                .takeWhile(event -> time(event) >= since)
                                .filter(event -> time(event) <= until));
    }

    private static long time(JsonNode event) {
        return Instant.parse(event.get("time").asText()).toEpochMilli();
    }
}
