package org.bulkhead.isolation.sim;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.bulkhead.isolation.storage.IsolationStore;
import org.bulkhead.runtime.api.KeyValueStore;

/** ONOS's storage, in memory. */
public final class InMemoryStores {
    private static final ScheduledExecutorService WRITER = Executors.newSingleThreadScheduledExecutor();

    private final Map<String, Map<String, String>> stores = new ConcurrentHashMap<>();

    public Map<String, String> contents(String name) {
        return stores.computeIfAbsent(name, any -> new ConcurrentHashMap<>());
    }

    public IsolationStore open() {
        return new IsolationStore(this::store, WRITER);
    }

    private KeyValueStore store(String name) {
        return new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                return Map.copyOf(contents(name));
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                return CompletableFuture.completedFuture(contents(name).compute(key, (same, old) -> value));
            }
        };
    }
}
