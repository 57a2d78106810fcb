package org.bulkhead.runtime.cluster;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.bulkhead.runtime.api.KeyValueStore;
import org.onosproject.store.service.AsyncConsistentMap;
import org.onosproject.store.service.MapEventListener;
import org.onosproject.store.service.Serializer;
import org.onosproject.store.service.StorageService;
import org.onosproject.store.service.Versioned;

/** One of ONOS's consistent maps. Each instance is a new session, which sees all that was written before it began. */
final class OnosAtomicStringMap implements AtomicStringMap, KeyValueStore {
    private final AsyncConsistentMap<String, String> map;

    OnosAtomicStringMap(StorageService storage, String name) {
        map = storage.<String, String>consistentMapBuilder()
                .withName(name)
                .withSerializer(Serializer.forTypes(String.class))
                .buildAsyncMap();
    }

    @Override
    public Map<String, String> readAll() {
        Map<String, String> all = new HashMap<>();
        map.asConsistentMap()
                .entrySet()
                .forEach(entry -> all.put(entry.getKey(), entry.getValue().value()));
        return all;
    }

    @Override
    public CompletableFuture<String> read(String key) {
        return map.get(key).thenApply(Versioned::valueOrNull);
    }

    @Override
    public CompletableFuture<Boolean> swap(String key, String from, String to) {
        if (from == null) {
            return map.putIfAbsent(key, to).thenApply(Objects::isNull);
        }
        return to == null ? map.remove(key, from) : map.replace(key, from, to);
    }

    @Override
    public Runnable watch(BiConsumer<String, String> listener) {
        MapEventListener<String, String> watcher =
                event -> listener.accept(event.key(), Versioned.valueOrNull(event.newValue()));
        map.asConsistentMap().addListener(watcher);
        return () -> map.removeListener(watcher);
    }

    @Override
    public CompletableFuture<?> write(String key, String value) {
        return value == null ? map.remove(key) : map.put(key, value);
    }
}
