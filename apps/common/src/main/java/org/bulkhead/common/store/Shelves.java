package org.bulkhead.common.store;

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

/** The shelves of all of Bulkhead's apps, running or not, during one term of a leader. None shows half of a restore. */
public final class Shelves {
    /** What the name of each looks like. It is also that of a file. */
    public static final String NAME = "bulkhead-[a-z0-9-]{1,100}";

    /** Its keys name this installation, and those whose backups it has restored. */
    public static final String ORIGINS = "bulkhead-common-origins";

    /** The origin of all that was stored before there were origins. */
    public static final String UNNAMED_ORIGIN = "unnamed";

    public static final String ORIGIN_ENTRY = "{\"version\":1,\"value\":true}";

    private static final int BATCH = 256;

    private final Function<String, Shelf> opener;
    private final Supplier<Stream<String>> stored;
    private final StoredSecrets secrets;
    private final Map<String, Shelf> open = new HashMap<>();
    private volatile CompletableFuture<?> confirmations = CompletableFuture.completedFuture(null);
    /** Null until a restore that was cut short has been finished. */
    private RestoreJournal journal;

    private Optional<String> note = Optional.empty();

    /** Opening a shelf again may close it for its earlier user. The stored names may include others'. */
    public Shelves(Function<String, Shelf> opener, Supplier<Stream<String>> stored, StoredSecrets secrets) {
        this.opener = opener;
        this.stored = stored;
        this.secrets = secrets;
    }

    public Set<String> names() {
        recover();
        return storedNames();
    }

    /** As it is stored, except that no secret is in the clear. Safe while the shelf's app is running. */
    public Map<String, String> read(String name) {
        recover();
        return secrets.encrypt(name, held(name).readAll());
    }

    /** For the shelf's app, which is starting. Secrets that an earlier release left in the clear are encrypted now. */
    public synchronized Shelf open(String name) {
        recover();
        open.remove(name);
        Map<String, String> entries = Catalog.hasSecrets(name) ? held(name).readAll() : Map.of();
        Map<String, String> inTheClear = differences(entries, secrets.encrypt(name, entries));
        if (!inTheClear.isEmpty()) {
            write(held(name), inTheClear);
            open.remove(name); // A file of the shelf's keeps the old values until it is opened again.
        }
        return heldBack(held(name), confirmations);
    }

    /** Writes one entry for another node, and returns when it is durable. */
    public void write(String name, String key, String value) {
        recover();
        write(heldBack(held(name), confirmations), Collections.singletonMap(key, value));
    }

    /**
     * Gives the shelves these contents, all or none of them even if this node dies. Their apps must not be running.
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

    /** Shelves opened from now on confirm no write before this completes, and none at all if it fails. */
    public void confirmAfter(CompletableFuture<?> event) {
        confirmations = event;
    }

    /** Returns when it is durable. */
    public static void replace(Shelf shelf, Map<String, String> entries) {
        write(shelf, differences(shelf.readAll(), entries));
    }

    /** Returns when it is durable. Null removes a key. */
    static void write(Shelf shelf, Map<String, String> changes) {
        for (List<String> keys : Iterables.partition(changes.keySet(), BATCH)) {
            CompletableFuture.allOf(keys.stream()
                            .map(key -> shelf.write(key, changes.get(key)))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        }
        if (!changes.isEmpty()) {
            shelf.sync();
        }
    }

    /** The writes that lead from one content to another. */
    static Map<String, String> differences(Map<String, String> from, Map<String, String> to) {
        Map<String, String> changes = new HashMap<>();
        Sets.union(from.keySet(), to.keySet()).stream()
                .filter(key -> !Objects.equals(from.get(key), to.get(key)))
                .forEach(key -> changes.put(key, to.get(key)));
        return changes;
    }

    private synchronized void recover() {
        if (journal == null) {
            // After a failed write, only a shelf that is opened anew says what is stored.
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
                    .filter(name -> !Catalog.isWrittenByEveryNode(name))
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

    private synchronized Shelf held(String name) {
        return open.computeIfAbsent(name, opener);
    }

    private static Shelf heldBack(Shelf shelf, CompletableFuture<?> until) {
        return new Shelf() {
            @Override
            public Map<String, String> readAll() {
                return shelf.readAll();
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                until.join();
                return shelf.write(key, value);
            }

            @Override
            public void sync() {
                shelf.sync();
            }
        };
    }
}
