package org.bulkhead.onoscompat.storage;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.api.Workaround;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.StoreRegistry;

/**
 * Makes up for writes that a cluster's storage confirms and then loses, as Atomix 3.1 does when it restarts from a
 * snapshot. A write is confirmed only when the nodes' own disks have it too, and a leader puts storage right from those.
 *
 * <p>Storage also keeps the stamp of the latest batch. If that is newer than every copy within reach, those copies are
 * from nodes that were away, and storage is believed.
 */
@Workaround(versions = "Atomix 3.1.0 to 3.1.12", test = "ReplicatedStoreTest")
@Slf4j
final class ReplicatedStore implements KeyValueStore {
    /** The store of the stamps, by the name of the store that each is for. */
    static final String STAMPS = "org.bulkhead.stamps";

    private final String name;
    private final KeyValueStore store;
    private final KeyValueStore stamps;
    private final StoreReplicator copies;
    private final BooleanSupplier leading;
    private final Map<String, String> uncopied = new HashMap<>();
    /** A time of day, so that it also sorts after those of a leader that no reachable node knows of. */
    private final long opened;

    private long batches;
    private String stamp;

    ReplicatedStore(
            String name,
            KeyValueStore store,
            KeyValueStore stamps,
            StoreReplicator copies,
            BooleanSupplier leading,
            long now) {
        this.name = name;
        this.store = store;
        this.stamps = stamps;
        this.copies = copies;
        this.leading = leading;
        copies.fetch(name);
        StoreReplica own = copies.own(name);
        String storedStamp = stamps.readAll().getOrDefault(name, StoreReplica.NONE);
        boolean believeCopy =
                !own.stamp().equals(StoreReplica.NONE) && own.stamp().compareTo(storedStamp) >= 0;
        stamp = believeCopy ? own.stamp() : storedStamp;
        opened = Math.max(now, stamp.equals(StoreReplica.NONE) ? 0 : Long.parseLong(stamp.split("-")[0], 16) + 1);
        if (believeCopy) {
            Map<String, String> copied = own.read().entries;
            if (!copied.equals(store.readAll())) {
                log.warn("ONOS's storage differs from what was confirmed of {}; putting it right", name);
                StoreRegistry.replace(store, copied);
            }
        } else {
            stamp = nextStamp();
            own.replace(new StoreReplica.Batch(stamp, store.readAll()));
        }
        // From here on, no batch that an earlier leader failed to pass on can count as the newest.
        sync();
    }

    @Override
    public Map<String, String> readAll() {
        return store.readAll();
    }

    @Override
    public synchronized CompletableFuture<?> write(String key, String value) {
        uncopied.put(key, value);
        return store.write(key, value);
    }

    @Override
    public synchronized void sync() {
        if (!leading.getAsBoolean()) {
            throw ApiException.unavailable("this node no longer leads");
        }
        if (copies.own(name).stamp().equals(StoreReplica.NONE)) {
            stamp = nextStamp();
            copies.own(name).replace(new StoreReplica.Batch(stamp, store.readAll()));
        }
        String next = nextStamp();
        copies.append(name, stamp, new StoreReplica.Batch(next, uncopied));
        stamp = next;
        uncopied.clear();
        stamps.write(name, stamp).join();
    }

    private String nextStamp() {
        return String.format("%016x-%016x", opened, ++batches);
    }
}
