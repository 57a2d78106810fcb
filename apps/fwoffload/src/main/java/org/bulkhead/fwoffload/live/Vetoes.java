package org.bulkhead.fwoffload.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;

/**
 * The connections that must stay on their firewall. A veto is kept apart from the connection's record, because it may
 * come before the firewall's report, and must outlast a restart.
 */
public final class Vetoes {
    static final int MAX_VETOES = 10_000;
    /** A veto lasts while its connection is open, and this long after. */
    static final long LINGER_MILLIS = 600_000;

    private final Map<FiveTuple, Veto> vetoes = new LinkedHashMap<>();
    private final BiConsumer<String, JsonNode> store;

    /** The store is given each change by key, with null for a removal. */
    public Vetoes(Collection<JsonNode> stored, BiConsumer<String, JsonNode> store, long now) {
        this.store = store;
        stored.forEach(json -> vetoes.put(Tuples.read(Input.of(json)), new Veto(json, now)));
    }

    ObjectNode add(FiveTuple connection, String by, String reason, long now) {
        if (vetoes.size() >= MAX_VETOES && !vetoes.containsKey(connection)) {
            throw Problem.tooMany("there are " + MAX_VETOES + " vetoes already, which is the limit");
        }
        ObjectNode json =
                Tuples.toJson(connection).put("by", by).put("reason", reason).put("since", Json.time(now));
        vetoes.put(connection, new Veto(json, now));
        store.accept(connection.toString(), json);
        return json;
    }

    boolean covers(FiveTuple connection) {
        return vetoes.containsKey(connection) || vetoes.containsKey(connection.reverse());
    }

    void expire(Predicate<FiveTuple> isOpen, long now) {
        for (FiveTuple connection : List.copyOf(vetoes.keySet())) {
            if (isOpen.test(connection)) {
                vetoes.get(connection).lastNeeded = now;
            } else if (now - vetoes.get(connection).lastNeeded > LINGER_MILLIS) {
                vetoes.remove(connection);
                store.accept(connection.toString(), null);
            }
        }
    }

    public List<JsonNode> list() {
        return vetoes.values().stream().map(veto -> veto.json).collect(Collectors.toList());
    }

    private static final class Veto {
        final JsonNode json;
        long lastNeeded;

        Veto(JsonNode json, long now) {
            this.json = json;
            lastNeeded = now;
        }
    }
}
