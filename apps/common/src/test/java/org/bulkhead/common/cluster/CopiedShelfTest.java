package org.bulkhead.common.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.bulkhead.common.Problem;
import org.bulkhead.common.store.Shelf;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three nodes with real files, on storage that can fall back to a snapshot. */
class CopiedShelfTest {
    private static final String NAME = "bulkhead-isolation-grants";
    private static final List<String> NODES = List.of("a", "b", "c");

    private final Map<String, ShelfCopies> running = new HashMap<>();
    private SlowCells entries = new SlowCells();
    private SlowCells stamps = new SlowCells();
    private int term;
    private long now = 1_000;

    @TempDir
    Path folder;

    @BeforeEach
    void start() {
        NODES.forEach(this::start);
    }

    @Test
    void anyOneNodeBringsBackWhatStorageHasLost() {
        entries.stored.put("older than the copies", "kept");
        Shelf shelf = lead("a");
        confirm(shelf, "revoked", "grant");
        Runnable fallBack = snapshot();
        confirm(shelf, "revoked", null);
        confirm(shelf, "half a character", "\ud83d");

        fallBack.run();
        running.clear();
        start("c");

        assertThat(lead("c").readAll())
                .isEqualTo(Map.of("older than the copies", "kept", "half a character", "\ud83d"))
                .isEqualTo(entries.stored);
    }

    @Test
    void aNodeThatWasAwayDoesNotUndoWhatStorageHas() {
        Shelf shelf = lead("a");
        confirm(shelf, "grant", "yes");
        running.remove("c");
        confirm(shelf, "grant", null);
        running.clear();
        start("c");

        assertThat(lead("c").readAll()).isEmpty();
    }

    @Test
    void aWriteThatOnlyADeadLeaderHasDoesNotReturnWithIt() {
        Shelf shelf = lead("a");
        running.keySet().retainAll(Set.of("a"));
        Runnable neverArrived = snapshot();
        confirm(shelf, "grant", "unconfirmed");
        neverArrived.run();
        running.clear();
        start("b");
        lead("b");
        start("a");

        assertThat(lead("a").readAll()).isEmpty();
    }

    @Test
    void aDeposedLeaderChangesNoCopy() {
        Shelf old = lead("a");
        old.write("grant", "late");
        lead("b");

        assertThatThrownBy(old::sync).isInstanceOf(Problem.class);
        assertThat(lead("c").readAll()).isEmpty();
    }

    @Test
    void aCopyThatIsCutOffOrDamagedIsPutRight() throws IOException {
        Shelf shelf = lead("a");
        Runnable fallBack = snapshot();
        Files.writeString(folder.resolve("b/" + NAME + ".jsonl"), "{\"stamp\":\"f", StandardOpenOption.APPEND);
        Files.writeString(folder.resolve("c/" + NAME + ".jsonl"), "damaged\n");
        start("b");
        start("c");
        confirm(shelf, "grant", "yes");

        for (String node : List.of("b", "c")) {
            fallBack.run();
            running.clear();
            start(node);
            assertThat(lead(node).readAll()).containsKey("grant");
        }
    }

    @Test
    void noConfirmedWriteIsLostWhileOneNodeAtATimeIsAway() {
        Random random = new Random(1);
        Map<String, String> confirmed = new HashMap<>();
        Runnable fallBack = snapshot();
        Shelf shelf = lead("a");
        for (int step = 0; step < 150; step++) {
            String key = "key" + random.nextInt(5);
            String value = random.nextBoolean() ? null : "value" + step;
            confirm(shelf, key, value);
            confirmed.compute(key, (same, old) -> value);
            if (random.nextInt(8) == 0) {
                fallBack = snapshot();
            } else if (random.nextInt(3) == 0) {
                if (random.nextBoolean()) {
                    fallBack.run();
                }
                NODES.forEach(this::start);
                int away = random.nextInt(3);
                running.remove(NODES.get(away));
                now += random.nextInt(200) - 100; // Clocks differ.
                shelf = lead(NODES.get((away + 1 + random.nextInt(2)) % 3));
                assertThat(shelf.readAll()).isEqualTo(confirmed);
            }
        }
    }

    private static void confirm(Shelf shelf, String key, String value) {
        shelf.write(key, value).join();
        shelf.sync();
    }

    private Runnable snapshot() {
        Map<String, String> oldEntries = entries.readAll();
        Map<String, String> oldStamps = stamps.readAll();
        return () -> {
            entries = new SlowCells();
            entries.stored.putAll(oldEntries);
            stamps = new SlowCells();
            stamps.stored.putAll(oldStamps);
        };
    }

    private Shelf lead(String node) {
        int own = ++term;
        BooleanSupplier leading = () -> term == own;
        return new CopiedShelf(
                NAME,
                new FencedShelf(entries, leading),
                new FencedShelf(stamps, leading),
                running.get(node),
                leading,
                now += 10);
    }

    private void start(String self) {
        running.put(self, new ShelfCopies(folder.resolve(self), new ShelfCopies.Others() {
            @Override
            public Set<String> running() {
                return Sets.difference(running.keySet(), Set.of(self));
            }

            @Override
            public CompletableFuture<Letter> ask(String node, Letter question, Duration patience) {
                return CompletableFuture.completedFuture(running.get(node).answer(Letter.decode(question.encode())));
            }
        }));
    }
}
