package org.bulkhead.runtime.api;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A durable map of strings. Strings, because the ids that Kryo gives to classes differ between ONOS releases. */
public interface KeyValueStore {
    Map<String, String> readAll();

    /** Stores a value, or removes the key if the value is null. */
    CompletableFuture<?> write(String key, String value);

    /** Returns when the completed writes would outlast a power cut, as far as this store can see to that. */
    default void sync() {}
}
