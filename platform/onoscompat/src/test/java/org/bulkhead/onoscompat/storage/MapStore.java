package org.bulkhead.onoscompat.storage;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.bulkhead.runtime.api.KeyValueStore;

/** Stands for one of ONOS's maps. */
final class MapStore implements KeyValueStore {
    final Map<String, String> stored = new HashMap<>();

    @Override
    public Map<String, String> readAll() {
        return new HashMap<>(stored);
    }

    @Override
    public CompletableFuture<?> write(String key, String value) {
        return CompletableFuture.completedFuture(stored.compute(key, (same, old) -> value));
    }
}
