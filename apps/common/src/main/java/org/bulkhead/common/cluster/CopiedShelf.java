package org.bulkhead.common.cluster;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.bulkhead.common.Problem;
import org.bulkhead.common.store.Shelf;
import org.bulkhead.common.store.Shelves;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes up for writes that a cluster's storage confirms and then loses, as Atomix 3.1 does when it restarts from a
 * snapshot. A write is confirmed only when the nodes' own disks have it too, and a leader puts storage right from those.
 *
 * <p>Storage also keeps the stamp of the latest batch. If that is newer than every copy within reach, those copies are
 * from nodes that were away, and storage is believed.
 */
final class CopiedShelf implements Shelf {
    /** The shelf of the stamps, by the name of the shelf that each is for. */
    static final String STAMPS = "org.bulkhead.stamps";

    private static final Logger log = LoggerFactory.getLogger(CopiedShelf.class);

    private final String name;
    private final Shelf shelf;
    private final Shelf stamps;
    private final ShelfCopies copies;
    private final BooleanSupplier leading;
    private final Map<String, String> uncopied = new HashMap<>();
    /** A time of day, so that it also sorts after those of a leader that no node within reach has heard of. */
    private final long opened;

    private long batches;
    private String stamp;

    CopiedShelf(String name, Shelf shelf, Shelf stamps, ShelfCopies copies, BooleanSupplier leading, long now) {
        this.name = name;
        this.shelf = shelf;
        this.stamps = stamps;
        this.copies = copies;
        this.leading = leading;
        copies.fetch(name);
        ShelfCopy own = copies.own(name);
        String storedStamp = stamps.readAll().getOrDefault(name, ShelfCopy.NONE);
        boolean believeCopy = !own.stamp().equals(ShelfCopy.NONE) && own.stamp().compareTo(storedStamp) >= 0;
        stamp = believeCopy ? own.stamp() : storedStamp;
        opened = Math.max(now, stamp.equals(ShelfCopy.NONE) ? 0 : Long.parseLong(stamp.split("-")[0], 16) + 1);
        if (believeCopy) {
            Map<String, String> copied = ShelfCopy.entries(own.read());
            if (!copied.equals(shelf.readAll())) {
                log.warn("ONOS's storage differs from what was confirmed of {}; putting it right", name);
                Shelves.replace(shelf, copied);
            }
        } else {
            stamp = nextStamp();
            own.replace(ShelfCopy.batch(stamp, shelf.readAll()));
        }
        // From here on, no batch that an earlier leader failed to pass on can count as the newest.
        sync();
    }

    @Override
    public Map<String, String> readAll() {
        return shelf.readAll();
    }

    @Override
    public synchronized CompletableFuture<?> write(String key, String value) {
        uncopied.put(key, value);
        return shelf.write(key, value);
    }

    @Override
    public synchronized void sync() {
        if (!leading.getAsBoolean()) {
            throw Problem.unavailable("this node no longer leads");
        }
        if (copies.own(name).stamp().equals(ShelfCopy.NONE)) {
            stamp = nextStamp();
            copies.own(name).replace(ShelfCopy.batch(stamp, shelf.readAll()));
        }
        String next = nextStamp();
        copies.append(name, stamp, ShelfCopy.batch(next, uncopied));
        stamp = next;
        uncopied.clear();
        stamps.write(name, stamp).join();
    }

    private String nextStamp() {
        return String.format("%016x-%016x", opened, ++batches);
    }
}
