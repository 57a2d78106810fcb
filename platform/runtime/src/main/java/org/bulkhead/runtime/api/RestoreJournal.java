package org.bulkhead.runtime.api;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Changes several stores all or not at all. The changes are first stored on a store of their own, and one more write
 * commits them. Whoever finds them committed makes them, which does no harm if that was done before.
 */
final class RestoreJournal {
    /** Not like an app's, so that no backup holds it. */
    static final String NAME = "org.bulkhead.restore";

    private static final String COMMITTED = "committed";
    private static final String APPLIED = "applied";
    private static final String PUT = "+";
    private static final String REMOVE = "-";

    private final KeyValueStore journal;
    private final Function<String, KeyValueStore> stores;

    RestoreJournal(Function<String, KeyValueStore> stores) {
        this.stores = stores;
        journal = stores.apply(NAME);
    }

    /** Stores the way to these contents, and a note that stays until {@link #forget}. Changes no other store. */
    void commit(Map<String, Map<String, String>> contents, String note) {
        Map<String, String> entries = new HashMap<>(journal.readAll());
        contents.forEach((name, target) -> StoreRegistry.differences(
                        stores.apply(name).readAll(), target)
                .forEach((key, value) -> entries.put(name + "/" + key, value == null ? REMOVE : PUT + value)));
        StoreRegistry.replace(journal, entries);
        write(COMMITTED, note);
    }

    /** Makes the committed changes and drops any others. Returns the note, if there is one. */
    Optional<String> apply() {
        Map<String, String> entries = journal.readAll();
        String note = entries.getOrDefault(COMMITTED, entries.get(APPLIED));
        if (entries.containsKey(COMMITTED)) {
            changes(entries).forEach((name, changes) -> StoreRegistry.write(stores.apply(name), changes));
            write(APPLIED, note);
            write(COMMITTED, null);
        }
        StoreRegistry.replace(journal, note == null ? Map.of() : Map.of(APPLIED, note));
        return Optional.ofNullable(note);
    }

    void forget() {
        write(APPLIED, null);
    }

    private static Map<String, Map<String, String>> changes(Map<String, String> entries) {
        Map<String, Map<String, String>> changes = new TreeMap<>();
        entries.forEach((place, change) -> {
            String[] storeAndKey = place.split("/", 2);
            if (storeAndKey.length == 2) {
                changes.computeIfAbsent(storeAndKey[0], any -> new HashMap<>())
                        .put(storeAndKey[1], change.equals(REMOVE) ? null : change.substring(PUT.length()));
            }
        });
        return changes;
    }

    private void write(String key, String value) {
        StoreRegistry.write(journal, Collections.singletonMap(key, value));
    }
}
