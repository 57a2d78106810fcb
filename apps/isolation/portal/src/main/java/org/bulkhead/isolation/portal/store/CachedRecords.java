package org.bulkhead.isolation.portal.store;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bulkhead.runtime.api.RecordStore;

/** Values of one kind by key: read from memory, and written through to storage. */
public final class CachedRecords<T> {
    private final Map<String, T> values = new ConcurrentHashMap<>();
    private final RecordStore store;
    private final Function<T, JsonNode> encoder;

    public CachedRecords(RecordStore store, Function<JsonNode, T> decoder, Function<T, JsonNode> encoder) {
        this.store = store;
        this.encoder = encoder;
        store.load(JsonNode.class).forEach((key, stored) -> values.put(key, decoder.apply(stored)));
    }

    public Optional<T> find(String key) {
        return Optional.ofNullable(values.get(key));
    }

    public Stream<T> all() {
        return values.values().stream();
    }

    public int size() {
        return values.size();
    }

    public synchronized void put(String key, T value) {
        values.put(key, value);
        store.put(key, encoder.apply(value));
    }

    public synchronized void remove(String key) {
        if (values.remove(key) != null) {
            store.remove(key);
        }
    }

    /** Returns when all earlier changes are durable. */
    public void flush() {
        store.flush();
    }
}
