package org.bulkhead.runtime.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.KeyValueStore;

/**
 * A leader's store, fenced against late writes of a former leader.
 *
 * <p>A write can be under way for long after its term, as when a cut heals. So each write names the value that it
 * replaces, and cannot undo what a later leader has stored. One that arrives late for a key that nobody has touched
 * was never confirmed, and the present leader takes it back, so that the next leader does not find it.
 */
final class FencedStore implements KeyValueStore, AutoCloseable {
    private final AtomicStringMap map;
    private final BooleanSupplier current;
    private final Runnable unwatch;
    /** What each key has or is about to have. */
    private final Map<String, String> latest = new HashMap<>();
    /** Changes that arrive while the map is being read; null from then on. */
    private List<Runnable> early = new ArrayList<>();

    private volatile boolean closed;

    FencedStore(AtomicStringMap map, BooleanSupplier current) {
        this.map = map;
        this.current = () -> !closed && current.getAsBoolean();
        unwatch = map.watch(this::onChange);
        try {
            begin(map.readAll());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public synchronized Map<String, String> readAll() {
        return new HashMap<>(latest);
    }

    @Override
    public synchronized CompletableFuture<?> write(String key, String value) {
        String before = value == null ? latest.remove(key) : latest.put(key, value);
        // The same again is a retry, of which nobody knows how far it got.
        CompletableFuture<Void> written = Objects.equals(before, value) ? settle(key) : replace(key, before);
        return written.thenCompose(done -> current.getAsBoolean() ? written : notLeader());
    }

    @Override
    public void close() {
        closed = true;
        unwatch.run();
    }

    private synchronized void begin(Map<String, String> stored) {
        latest.putAll(stored);
        List<Runnable> missed = early;
        early = null;
        missed.forEach(Runnable::run);
    }

    private synchronized void onChange(String key, String value) {
        if (early != null) {
            early.add(() -> onChange(key, value));
        } else if (current.getAsBoolean() && !Objects.equals(value, latest.get(key))) {
            // If this was only an earlier write of our own, the swap finds another value and does nothing.
            map.swap(key, value, latest.get(key));
        }
    }

    private CompletableFuture<Void> settle(String key) {
        return map.read(key).thenCompose(found -> replace(key, found));
    }

    private synchronized CompletableFuture<Void> replace(String key, String from) {
        if (!current.getAsBoolean()) {
            return notLeader();
        }
        if (Objects.equals(from, latest.get(key))) {
            return CompletableFuture.completedFuture(null);
        }
        return map.swap(key, from, latest.get(key))
                .thenCompose(swapped -> swapped ? CompletableFuture.completedFuture(null) : settle(key));
    }

    private static CompletableFuture<Void> notLeader() {
        return CompletableFuture.failedFuture(ApiException.unavailable("this node no longer leads"));
    }
}
