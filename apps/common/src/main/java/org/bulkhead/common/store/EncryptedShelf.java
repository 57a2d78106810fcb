package org.bulkhead.common.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.bulkhead.common.Problem;

/** A shelf as its app sees it, with the secrets in the clear. */
public final class EncryptedShelf implements Shelf {
    private final String name;
    private final Shelf shelf;
    private final StoredSecrets secrets;
    private final Consumer<List<Problem>> unreadable;

    /** The consumer is told at each reading why entries were left out of it, and may throw. */
    public EncryptedShelf(String name, Shelf shelf, StoredSecrets secrets, Consumer<List<Problem>> unreadable) {
        this.name = name;
        this.shelf = shelf;
        this.secrets = secrets;
        this.unreadable = unreadable;
    }

    @Override
    public Map<String, String> readAll() {
        Map<String, String> entries = new HashMap<>();
        List<Problem> problems = new ArrayList<>();
        shelf.readAll().forEach((key, stored) -> {
            try {
                entries.put(key, secrets.decrypt(name, key, stored));
            } catch (Problem e) {
                problems.add(e);
            }
        });
        unreadable.accept(problems);
        return entries;
    }

    @Override
    public CompletableFuture<?> write(String key, String value) {
        return shelf.write(key, secrets.encrypt(name, key, value));
    }

    @Override
    public void sync() {
        shelf.sync();
    }
}
