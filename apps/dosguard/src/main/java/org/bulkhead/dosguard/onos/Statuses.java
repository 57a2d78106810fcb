package org.bulkhead.dosguard.onos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.bulkhead.runtime.api.Json;

/** Makes one status of those of a cluster's nodes. */
final class Statuses {
    private static final List<String> TOTALS = List.of("mitigations", "flows", "incidents");

    private Statuses() {}

    static JsonNode merge(List<JsonNode> nodes) {
        ObjectNode all = nodes.get(0).deepCopy();
        for (String total : TOTALS) {
            all.put(
                    total,
                    nodes.stream().mapToLong(node -> node.path(total).asLong()).sum());
        }
        all.put("pressure", nodes.stream().anyMatch(node -> node.get("pressure").asBoolean()));
        Set<String> warnings = new LinkedHashSet<>();
        // Windows begin at the same times on every node.
        Map<Instant, JsonNode> windows = new TreeMap<>();
        for (JsonNode node : nodes) {
            node.get("warnings").forEach(warning -> warnings.add(warning.asText()));
            node.get("windows")
                    .forEach(window ->
                            windows.merge(Instant.parse(window.get("start").asText()), window, Statuses::combine));
        }
        all.set("warnings", Json.strings(warnings));
        return all.set("windows", Json.array(windows.values(), window -> window));
    }

    private static JsonNode combine(JsonNode one, JsonNode other) {
        ObjectNode both = (one.get("maximum").asInt() >= other.get("maximum").asInt() ? one : other).deepCopy();
        return both.put("flows", one.get("flows").asInt() + other.get("flows").asInt())
                .put(
                        "load",
                        Math.max(one.get("load").asDouble(), other.get("load").asDouble()));
    }
}
