package org.bulkhead.runtime.api;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stores of all of Bulkhead's apps, running or not, during one term of a leader. None shows half of a restore. */
public final class StoreRegistry {
    /** What the name of each looks like. It is also that of a file. */
    public static final String NAME = "bulkhead-[a-z0-9-]{1,100}";

    /** Its keys name this installation, and those whose backups it has restored. */
    public static final String ORIGINS = "bulkhead-common-origins";

    /** The origin of all that was stored before there were origins. */
    public static final String UNNAMED_ORIGIN = "unnamed";

    public static final String ORIGIN_ENTRY = "{\"version\":1,\"value\":true}";

    private static final int BATCH = 256;

    private final Function<String, KeyValueStore> opener;
    private final Supplier<Stream<String>> stored;
    private final SecretCipher secrets;
    private final Map<String, KeyValueStore> open = new HashMap<>();
    private volatile CompletableFuture<?> confirmations = CompletableFuture.completedFuture(null);
    /** Null until a restore that was cut short has been finished. */
    private RestoreJournal journal;

    private Optional<String> note = Optional.empty();

    /** Opening a store again may close it for its earlier user. The stored names may include others'. */
    public StoreRegistry(
            Function<String, KeyValueStore> opener, Supplier<Stream<String>> stored, SecretCipher secrets) {
        this.opener = opener;
        this.stored = stored;
        this.secrets = secrets;
    }

    public Set<String> names() {
        recover();
        return storedNames();
    }

    /** As it is stored, except that no secret is in the clear. Safe while the store's app is running. */
    public Map<String, String> read(String name) {
        recover();
        return secrets.encrypt(name, held(name).readAll());
    }

    /** For the store's app, which is starting. Secrets that an earlier release left in the clear are encrypted now. */
    public synchronized KeyValueStore open(String name) {
        recover();
        open.remove(name);
        Map<String, String> entries = StoreCatalog.hasSecrets(name) ? held(name).readAll() : Map.of();
        Map<String, String> inTheClear = differences(entries, secrets.encrypt(name, entries));
        if (!inTheClear.isEmpty()) {
            write(held(name), inTheClear);
            open.remove(name); // A file of the store's keeps the old values until it is opened again.
        }
        return deferringWrites(held(name), confirmations);
    }

    /** Writes one entry for another node, and returns when it is durable. */
    public void write(String name, String key, String value) {
        recover();
        write(deferringWrites(held(name), confirmations), Collections.singletonMap(key, value));
    }

    /**
     * Gives the stores these contents, all or none of them even if this node dies. Their apps must not be running.
     *
     * @param rest what is still to be done afterwards, which is kept until {@link #finishRestore}
     */
    public synchronized void restore(Map<String, Map<String, String>> contents, String rest) {
        recover();
        RestoreJournal used = journal;
        journal = null;
        used.commit(contents, rest);
        note = used.apply();
        journal = used;
    }

    /** What is still to be done of the latest restore. */
    public synchronized Optional<String> unfinishedRestore() {
        recover();
        return note;
    }

    public synchronized void finishRestore() {
        recover();
        journal.forget();
        note = Optional.empty();
    }

    /** Stores opened from now on confirm no write before this completes, and none at all if it fails. */
    public void confirmAfter(CompletableFuture<?> event) {
        confirmations = event;
    }

    /** Returns when it is durable. */
    public static void replace(KeyValueStore store, Map<String, String> entries) {
        write(store, differences(store.readAll(), entries));
    }

    /** Returns when it is durable. Null removes a key. */
    public static void write(KeyValueStore store, Map<String, String> changes) {
        for (List<String> keys : Iterables.partition(changes.keySet(), BATCH)) {
            CompletableFuture.allOf(keys.stream()
                            .map(key -> store.write(key, changes.get(key)))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        }
        if (!changes.isEmpty()) {
            store.sync();
        }
    }

    /** The writes that lead from one content to another. */
    public static Map<String, String> differences(Map<String, String> from, Map<String, String> to) {
        Map<String, String> changes = new HashMap<>();
        Sets.union(from.keySet(), to.keySet()).stream()
                .filter(key -> !Objects.equals(from.get(key), to.get(key)))
                .forEach(key -> changes.put(key, to.get(key)));
        return changes;
    }

    private synchronized void recover() {
        if (journal == null) {
            // After a failed write, only a store that is opened anew says what is stored.
            open.clear();
            RestoreJournal found = new RestoreJournal(this::held);
            note = found.apply();
            nameOrigin();
            journal = found;
        }
    }

    private void nameOrigin() {
        if (held(ORIGINS).readAll().isEmpty()) {
            boolean upgraded = storedNames().stream()
                    .filter(name -> !StoreCatalog.isWrittenByEveryNode(name))
                    .anyMatch(name -> !held(name).readAll().isEmpty());
            if (upgraded) {
                write(held(ORIGINS), Map.of(UNNAMED_ORIGIN, ORIGIN_ENTRY));
            }
        }
        if (Set.of(UNNAMED_ORIGIN).containsAll(held(ORIGINS).readAll().keySet())) {
            write(held(ORIGINS), Map.of(UUID.randomUUID().toString(), ORIGIN_ENTRY));
        }
    }

    private Set<String> storedNames() {
        return stored.get().filter(name -> name.matches(NAME)).collect(Collectors.toCollection(TreeSet::new));
    }

    private synchronized KeyValueStore held(String name) {
        return open.computeIfAbsent(name, opener);
    }

    private static KeyValueStore deferringWrites(KeyValueStore store, CompletableFuture<?> until) {
        return new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                return store.readAll();
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                until.join();
                return store.write(key, value);
            }

            @Override
            public void sync() {
                store.sync();
            }
        };
    }
}
