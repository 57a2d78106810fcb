package org.bulkhead.common.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.bulkhead.common.Problem;
import org.bulkhead.common.json.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * JSON documents on a {@link Shelf}, each marked with its format version.
 *
 * <p>Writes return at once and are retried until they succeed, so the packet path may make them. Whoever must know
 * that a write is durable calls {@link #flush}.
 */
public final class JsonStore {
    private static final int BATCH = 256;
    private static final int FLUSH_SECONDS = 30;
    private static final Logger log = LoggerFactory.getLogger(JsonStore.class);

    private final Shelf shelf;
    private final int version;
    private final ScheduledExecutorService writer;
    /** The newest unwritten value of each key; null stands for a removal. */
    private final Map<String, String> unwritten = new LinkedHashMap<>();

    private boolean scheduled;

    /** The writer must have a single thread, which keeps the writes to one key in order. */
    public JsonStore(Shelf shelf, int version, ScheduledExecutorService writer) {
        this.shelf = shelf;
        this.version = version;
        this.writer = writer;
    }

    /** All documents by key. Refuses a newer format, rather than misread it and write back less. */
    public Map<String, JsonNode> load() {
        Map<String, JsonNode> documents = new HashMap<>();
        shelf.readAll().forEach((key, stored) -> documents.put(key, unwrap(key, stored)));
        return documents;
    }

    public void put(String key, JsonNode document) {
        JsonNode stored = Json.object().put("version", version).set("value", document);
        write(key, stored.toString());
    }

    public void remove(String key) {
        write(key, null);
    }

    /** Returns when all earlier writes are durable. */
    public void flush() {
        try {
            Uninterruptibles.getUninterruptibly(writer.submit(this::drain), FLUSH_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
            throw Problem.unavailable(
                    "ONOS's storage did not confirm the change, so it may or may not last; check the cluster's health");
        }
    }

    private JsonNode unwrap(String key, String stored) {
        try {
            JsonNode envelope = Json.parse(stored);
            int found = envelope.path("version").asInt();
            if (found < 1 || found > version) {
                throw new IllegalStateException("the stored entry " + key + " has format version " + found
                        + ", and this release reads up to " + version + "; install the release that wrote it");
            }
            return envelope.path("value");
        } catch (JsonProcessingException e) {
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
        for (Map<String, String> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
            try {
                CompletableFuture.allOf(batch.entrySet().stream()
                                .map(entry -> shelf.write(entry.getKey(), entry.getValue()))
                                .toArray(CompletableFuture<?>[]::new))
                        .orTimeout(FLUSH_SECONDS, TimeUnit.SECONDS)
                        .join();
                shelf.sync();
            } catch (RuntimeException e) {
                log.warn("Storage refused a write, which will be tried again: {}", e.toString());
                retry(batch);
                throw e;
            }
        }
    }

    private synchronized void retry(Map<String, String> batch) {
        batch.keySet().removeAll(unwritten.keySet());
        unwritten.putAll(batch);
        drainIn(1);
    }

    private synchronized Map<String, String> nextBatch() {
        scheduled = false;
        Map<String, String> batch = new HashMap<>();
        Iterator<Map.Entry<String, String>> entries = unwritten.entrySet().iterator();
        while (entries.hasNext() && batch.size() < BATCH) {
            Map.Entry<String, String> entry = entries.next();
            batch.put(entry.getKey(), entry.getValue());
            entries.remove();
        }
        return batch;
    }
}
