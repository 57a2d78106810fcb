package org.bulkhead.isolation.sim;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.bulkhead.common.store.Shelf;
import org.bulkhead.isolation.storage.Storage;

/** ONOS's storage, in memory. */
public final class Shelves {
    private static final ScheduledExecutorService WRITER = Executors.newSingleThreadScheduledExecutor();

    private final Map<String, Map<String, String>> shelves = new ConcurrentHashMap<>();

    public Map<String, String> contents(String name) {
        return shelves.computeIfAbsent(name, any -> new ConcurrentHashMap<>());
    }

    public Storage open() {
        return new Storage(this::shelf, WRITER);
    }

    private Shelf shelf(String name) {
        return new Shelf() {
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
