package org.bulkhead.common.store;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.onosproject.store.service.AsyncConsistentMap;
import org.onosproject.store.service.Serializer;
import org.onosproject.store.service.StorageService;

/** A durable map of strings. Strings, because the ids that Kryo gives to classes differ between ONOS releases. */
public interface Shelf {
    Map<String, String> readAll();

    /** Stores a value, or removes the key if the value is null. */
    CompletableFuture<?> write(String key, String value);

    /** Returns when the completed writes would outlast a power cut, as far as this shelf can see to that. */
    default void sync() {}

    /** The map behind a shelf. */
    static AsyncConsistentMap<String, String> map(StorageService storage, String name) {
        return storage.<String, String>consistentMapBuilder()
                .withName(name)
                .withSerializer(Serializer.forTypes(String.class))
                .buildAsyncMap();
    }

    /** A shelf in ONOS's storage, with no guard against the writes that it loses. Apps get theirs from the cluster. */
    static Shelf in(StorageService storage, String name) {
        AsyncConsistentMap<String, String> map = map(storage, name);
        return new Shelf() {
            @Override
            public Map<String, String> readAll() {
                Map<String, String> all = new HashMap<>();
                map.asConsistentMap()
                        .entrySet()
                        .forEach(entry ->
                                all.put(entry.getKey(), entry.getValue().value()));
                return all;
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                return value == null ? map.remove(key) : map.put(key, value);
            }
        };
    }
}
