package org.bulkhead.runtime.storage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.SecretCipher;

/** A store as its app sees it, with the secrets in the clear. */
public final class EncryptedStore implements KeyValueStore {
    private final String name;
    private final KeyValueStore store;
    private final SecretCipher secrets;
    private final Consumer<List<ApiException>> unreadable;

    /** The consumer is told at each reading why entries were left out of it, and may throw. */
    public EncryptedStore(
            String name, KeyValueStore store, SecretCipher secrets, Consumer<List<ApiException>> unreadable) {
        this.name = name;
        this.store = store;
        this.secrets = secrets;
        this.unreadable = unreadable;
    }

    @Override
    public Map<String, String> readAll() {
        Map<String, String> entries = new HashMap<>();
        List<ApiException> problems = new ArrayList<>();
        store.readAll().forEach((key, stored) -> {
            try {
                entries.put(key, secrets.decrypt(name, key, stored));
            } catch (ApiException e) {
                problems.add(e);
            }
        });
        unreadable.accept(problems);
        return entries;
    }

    @Override
    public CompletableFuture<?> write(String key, String value) {
        return store.write(key, secrets.encrypt(name, key, value));
    }

    @Override
    public void sync() {
        store.sync();
    }
}
