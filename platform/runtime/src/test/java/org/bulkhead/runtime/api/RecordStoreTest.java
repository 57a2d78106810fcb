package org.bulkhead.runtime.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RecordStoreTest implements KeyValueStore {
    private final Map<String, String> stored = new ConcurrentHashMap<>();
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final RecordStore store = new RecordStore(this, 1, writer);
    private volatile Predicate<String> fails = key -> false;

    @AfterEach
    void stop() {
        writer.shutdownNow();
    }

    @Test
    void aFlushThatOutlivesItsWriterConfirmsNothing() {
        writer.shutdown();
        store.put("a", text("one"));

        assertThatThrownBy(store::flush)
                .isInstanceOfSatisfying(
                        ApiException.class,
                        problem -> assertThat(problem.code()).isEqualTo(503));
    }

    @Test
    void aFailedWriteIsReportedAndKeptUntilItSucceeds() {
        fails = key -> true;
        store.put("a", text("one"));
        assertThatThrownBy(store::flush).isInstanceOf(ApiException.class);

        fails = key -> false;
        store.flush();

        assertThat(store.load(JsonNode.class)).isEqualTo(Map.of("a", text("one")));
    }

    @Test
    void aRetryDoesNotUndoALaterRemoval() {
        fails = key -> true;
        store.put("a", text("one"));
        assertThatThrownBy(store::flush).isInstanceOf(ApiException.class);

        store.remove("a");
        fails = key -> false;
        store.flush();

        assertThat(stored).isEmpty();
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAlone() {
        stored.put("a", "{\"version\":2,\"value\":1}");

        assertThatThrownBy(() -> store.load(JsonNode.class)).hasMessageContaining("format version 2");
        assertThat(stored).hasSize(1);
    }

    @Test
    void aLargeDocumentIsStoredInSmallPartsAndLeavesNoOldOnes() {
        JsonNode large = text("a\ud83d\ude00".repeat(400_000));
        ChunkedDocument document = new ChunkedDocument(store);

        document.save(large);
        assertThat(stored.values()).allMatch(part -> part.length() < 200_000);
        assertThat(new ChunkedDocument(store).load()).contains(large);

        document.save(text("small"));
        store.flush();
        assertThat(stored).hasSize(2);
    }

    @Test
    void aSaveThatWasReportedAsFailedNeverTakesEffect() {
        ChunkedDocument document = new ChunkedDocument(store);
        document.save(text("old"));

        fails = "head"::equals;
        assertThatThrownBy(() -> document.save(text("new"))).isInstanceOf(ApiException.class);
        fails = key -> false;
        store.flush();

        assertThat(new ChunkedDocument(store).load()).contains(text("old"));
    }

    @Override
    public Map<String, String> readAll() {
        return Map.copyOf(stored);
    }

    @Override
    public CompletableFuture<?> write(String key, String value) {
        if (fails.test(key)) {
            return CompletableFuture.failedFuture(new IllegalStateException("no quorum"));
        }
        return CompletableFuture.completedFuture(stored.compute(key, (same, old) -> value));
    }

    private static JsonNode text(String value) {
        return TextNode.valueOf(value);
    }
}
