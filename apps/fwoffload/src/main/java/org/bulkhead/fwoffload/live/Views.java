package org.bulkhead.fwoffload.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.table.Offloader;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.runtime.api.Json;

/** The tracker's state as REST and the shell show it. Use it on the tracker's thread. */
@RequiredArgsConstructor
public final class Views {
    private static final List<String> RECORD_FIELDS =
            List.of(Tuples.and("id", "service", "firewall", "state", "endCause", "lastReturn", "vetoed", "switches"));

    private final Tracker tracker;
    private final long now;

    public ObjectNode status(List<String> moreWarnings) {
        List<String> warnings = tracker.pool.warnings();
        if (tracker.records.open().size() >= Records.MAX_OPEN) {
            warnings.add("There are " + Records.MAX_OPEN + " open connections, and further ones are not offloaded.");
        }
        warnings.addAll(moreWarnings);
        ObjectNode status = Json.object()
                .put("connections", tracker.records.open().size())
                .put("offloads", offloaded().count());
        status.set("warnings", Json.strings(warnings));
        return status.set("traffic", tracker.traffic.toJson(now));
    }

    public JsonNode firewalls(Map<String, String> query) {
        Map<String, Long> connections = tracker.records.open().stream()
                .collect(Collectors.groupingBy(tracked -> tracked.firewall, Collectors.counting()));
        Stream<JsonNode> rows = tracker.pool.firewalls().stream().map(row -> {
            String name = row.get("name").asText();
            return row.put("connections", connections.getOrDefault(name, 0L))
                    .put("lost", tracker.lost.getOrDefault(name, 0L));
        });
        return new ListQuery(query, List.of("name", "state", "drained")).page("firewalls", rows);
    }

    public JsonNode devices(Map<String, String> query) {
        Stream<JsonNode> rows = tracker.pool.assignments().entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(device -> Json.object()
                        .put("address", device.getKey().toString())
                        .put("firewall", device.getValue())
                        .put(
                                "connections",
                                tracker.records.openOf(device.getKey()).size()));
        return new ListQuery(query, List.of("address", "firewall")).page("devices", rows);
    }

    public JsonNode offloads(Map<String, String> query) {
        return new ListQuery(query, RECORD_FIELDS).page("offloads", offloaded().map(this::row));
    }

    public JsonNode connections(Map<String, String> query) {
        Stream<Tracked> heaviestFirst = tracker.records.open().stream()
                .sorted(Comparator.comparingLong(Tracked::bytes).reversed());
        return new ListQuery(query, RECORD_FIELDS).page("connections", heaviestFirst.map(this::row));
    }

    public JsonNode records(Map<String, String> query) {
        return new ListQuery(query, RECORD_FIELDS)
                .page("records", tracker.records.ended().stream().map(this::row));
    }

    public JsonNode tables(Collection<String> switches, Map<String, String> query) {
        Offloader offloader = tracker.bypasses.offloader;
        Map<String, Integer> rules = offloader.rules();
        Stream<JsonNode> rows = switches.stream()
                .sorted()
                .map(name -> Json.object()
                        .put("switch", name)
                        .put("rules", rules.getOrDefault(name, 0))
                        .put("budget", offloader.budgetOf(name)));
        return new ListQuery(query, List.of("switch")).page("tables", rows);
    }

    public JsonNode vetoes(Map<String, String> query) {
        return new ListQuery(query, List.of(Tuples.and("by"))).page("vetoes", tracker.vetoes.list().stream());
    }

    public JsonNode model() {
        return tracker.learner.quality();
    }

    private JsonNode row(Tracked tracked) {
        return tracked.toJson(now);
    }

    private Stream<Tracked> offloaded() {
        return tracker.bypasses.offloader.entries().stream()
                .filter(entry -> entry.record.isOffloaded())
                .flatMap(entry -> tracker.records.open(entry.record.connection).stream());
    }
}
