package org.bulkhead.runtime.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import lombok.extern.slf4j.Slf4j;

/**
 * Typed records in a {@link KeyValueStore}, each marked with its format version.
 *
 * <p>Writes return at once and are retried until they succeed, so the packet path may make them. Whoever must know
 * that a write is durable calls {@link #flush}.
 */
@Slf4j
public final class RecordStore {
    private static final int BATCH = 256;
    private static final int FLUSH_SECONDS = 30;

    private final KeyValueStore store;
    private final int version;
    private final ScheduledExecutorService writer;
    /** The newest unwritten value of each key; null stands for a removal. */
    private final Map<String, String> unwritten = new LinkedHashMap<>();

    private boolean scheduled;

    /** Completes when what is in {@link #unwritten} is durable. */
    private CompletableFuture<Void> waiting = new CompletableFuture<>();

    /** Completes when what the writer last took from there is durable. */
    private CompletableFuture<Void> taken = CompletableFuture.completedFuture(null);

    /** The writer must have a single thread, which keeps the writes to one key in order. */
    public RecordStore(KeyValueStore store, int version, ScheduledExecutorService writer) {
        this.store = store;
        this.version = version;
        this.writer = writer;
    }

    /** All records by key. Refuses a newer format, since misreading it would write back less. */
    public <T> Map<String, T> load(Class<T> type) {
        Map<String, T> records = new HashMap<>();
        store.readAll().forEach((key, stored) -> records.put(key, unwrap(key, stored, type)));
        return records;
    }

    /** One record, for a store whose keys have different types. */
    public <T> Optional<T> load(String key, Class<T> type) {
        return Optional.ofNullable(store.readAll().get(key)).map(stored -> unwrap(key, stored, type));
    }

    public void put(String key, Object record) {
        write(
                key,
                Json.object()
                        .put("version", version)
                        .set("value", Json.encode(record))
                        .toString());
    }

    public void remove(String key) {
        write(key, null);
    }

    /** Returns when all earlier writes are durable. */
    public void flush() {
        try {
            Uninterruptibles.getUninterruptibly(writer.submit(this::drain), FLUSH_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
            throw unconfirmed();
        }
    }

    public static ApiException unconfirmed() {
        return ApiException.unavailable(
                "ONOS's storage did not confirm the change, so it may or may not last; check the cluster's health");
    }

    /** Completes when all earlier writes are durable, however many attempts that takes, and otherwise never. */
    public synchronized CompletableFuture<Void> stored() {
        return (unwritten.isEmpty() ? taken : waiting).copy();
    }

    public static CompletableFuture<Void> stored(Collection<RecordStore> stores) {
        return CompletableFuture.allOf(stores.stream().map(RecordStore::stored).toArray(CompletableFuture<?>[]::new));
    }

    private <T> T unwrap(String key, String stored, Class<T> type) {
        try {
            JsonNode envelope = Json.parse(stored);
            int found = envelope.path("version").asInt();
            if (found < 1 || found > version) {
                throw new IllegalStateException("the stored entry " + key + " has format version " + found
                        + ", and this release reads up to " + version + "; install the release that wrote it");
            }
            return Json.decode(envelope.path("value"), type);
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new IllegalStateException("the stored entry " + key + " is damaged", e);
        }
    }

    private synchronized void write(String key, String value) {
        unwritten.put(key, value);
        drainIn(0);
    }

    private synchronized void drainIn(int seconds) {
        if (!scheduled && !writer.isShutdown()) {
            scheduled = true;
            writer.schedule(this::drain, seconds, TimeUnit.SECONDS);
        }
    }

    private void drain() {
        Map<String, String> left;
        CompletableFuture<Void> done;
        synchronized (this) {
            scheduled = false;
            left = new LinkedHashMap<>(unwritten);
            unwritten.clear();
            done = waiting;
            taken = done;
            waiting = new CompletableFuture<>();
        }
        try {
            for (List<String> keys : Lists.partition(List.copyOf(left.keySet()), BATCH)) {
                CompletableFuture.allOf(keys.stream()
                                .map(key -> store.write(key, left.get(key)))
                                .toArray(CompletableFuture<?>[]::new))
                        .orTimeout(FLUSH_SECONDS, TimeUnit.SECONDS)
                        .join();
                store.sync();
                keys.forEach(left::remove);
            }
            done.complete(null);
        } catch (RuntimeException | Error e) {
            log.warn("Storage refused a write, which will be tried again: {}", e.toString());
            retry(left, done);
            throw e;
        }
    }

    private synchronized void retry(Map<String, String> left, CompletableFuture<Void> done) {
        left.keySet().removeAll(unwritten.keySet());
        unwritten.putAll(left);
        CompletableFuture<Void> later = waiting;
        done.thenRun(() -> later.complete(null));
        waiting = done;
        drainIn(1);
    }
}
