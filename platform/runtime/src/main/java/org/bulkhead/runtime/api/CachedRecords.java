package org.bulkhead.runtime.api;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Values of one kind by key: read from memory, and written through to storage. */
public final class CachedRecords<T> {
    private final Map<String, T> values = new ConcurrentHashMap<>();
    private final RecordStore store;

    public CachedRecords(RecordStore store, Class<T> type) {
        this.store = store;
        values.putAll(store.load(type));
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
        store.put(key, value);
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
