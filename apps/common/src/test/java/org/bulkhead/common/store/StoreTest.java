package org.bulkhead.common.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;
import org.bulkhead.common.Problem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest implements Shelf {
    private final Map<String, String> stored = new ConcurrentHashMap<>();
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final JsonStore store = new JsonStore(this, 1, writer);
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
                        Problem.class, problem -> assertThat(problem.code()).isEqualTo(503));
    }

    @Test
    void aFailedWriteIsReportedAndKeptUntilItSucceeds() {
        fails = key -> true;
        store.put("a", text("one"));
        assertThatThrownBy(store::flush).isInstanceOf(Problem.class);

        fails = key -> false;
        store.flush();

        assertThat(store.load()).isEqualTo(Map.of("a", text("one")));
    }

    @Test
    void aRetryDoesNotUndoALaterRemoval() {
        fails = key -> true;
        store.put("a", text("one"));
        assertThatThrownBy(store::flush).isInstanceOf(Problem.class);

        store.remove("a");
        fails = key -> false;
        store.flush();

        assertThat(stored).isEmpty();
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAlone() {
        stored.put("a", "{\"version\":2,\"value\":1}");

        assertThatThrownBy(store::load).hasMessageContaining("format version 2");
        assertThat(stored).hasSize(1);
    }

    @Test
    void aLargeDocumentIsStoredInSmallPartsAndLeavesNoOldOnes() {
        JsonNode large = text("a\ud83d\ude00".repeat(400_000));
        LargeDocument document = new LargeDocument(store);

        document.save(large);
        assertThat(stored.values()).allMatch(part -> part.length() < 200_000);
        assertThat(new LargeDocument(store).load()).contains(large);

        document.save(text("small"));
        store.flush();
        assertThat(stored).hasSize(2);
    }

    @Test
    void aSaveThatWasReportedAsFailedNeverTakesEffect() {
        LargeDocument document = new LargeDocument(store);
        document.save(text("old"));

        fails = "head"::equals;
        assertThatThrownBy(() -> document.save(text("new"))).isInstanceOf(Problem.class);
        fails = key -> false;
        store.flush();

        assertThat(new LargeDocument(store).load()).contains(text("old"));
    }

    @Test
    void aMirrorPutsRightWhatTheShelfLostOrKept(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("mirror.jsonl");
        stored.put("older than the mirror", "kept");
        Shelf mirrored = new MirroredShelf(this, file);
        mirrored.write("revoked", "grant");
        Map<String, String> snapshot = Map.copyOf(stored);
        mirrored.write("revoked", null);
        mirrored.write("half a character", "\ud83d");
        Files.writeString(file, "{\"key\":\"cut off", StandardOpenOption.APPEND);
        stored.clear();
        stored.putAll(snapshot);

        Shelf reopened = new MirroredShelf(this, file);

        assertThat(stored)
                .isEqualTo(Map.of("older than the mirror", "kept", "half a character", "\ud83d"))
                .isEqualTo(reopened.readAll());
    }

    @Test
    void aMirrorDoesNotGrowWithTheNumberOfWrites(@TempDir Path folder) {
        Shelf mirrored = new MirroredShelf(this, folder.resolve("mirror.jsonl"));

        for (int i = 0; i < 500; i++) {
            mirrored.write("key", i + "x".repeat(20_000));
        }

        assertThat(folder.toFile().listFiles()).singleElement().matches(file -> file.length() < 2 << 20);
        assertThat(mirrored.readAll().get("key")).startsWith("499");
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
