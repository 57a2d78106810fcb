package org.bulkhead.onoscompat.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import com.google.common.reflect.Reflection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.KeyValueStore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three nodes with real files, on storage that can fall back to a snapshot. */
class ReplicatedStoreTest {
    private static final String NAME = "bulkhead-isolation-grants";
    private static final List<String> NODES = List.of("a", "b", "c");

    private final Map<String, StoreReplicator> running = new HashMap<>();
    private MapStore entries = new MapStore();
    private MapStore stamps = new MapStore();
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
        KeyValueStore store = lead("a");
        confirm(store, "revoked", "grant");
        Runnable fallBack = snapshot();
        confirm(store, "revoked", null);
        confirm(store, "half a character", "\ud83d");

        fallBack.run();
        running.clear();
        start("c");

        assertThat(lead("c").readAll())
                .isEqualTo(Map.of("older than the copies", "kept", "half a character", "\ud83d"))
                .isEqualTo(entries.stored);
    }

    @Test
    void aNodeThatWasAwayDoesNotUndoWhatStorageHas() {
        KeyValueStore store = lead("a");
        confirm(store, "grant", "yes");
        running.remove("c");
        confirm(store, "grant", null);
        running.clear();
        start("c");

        assertThat(lead("c").readAll()).isEmpty();
    }

    @Test
    void aWriteThatOnlyADeadLeaderHasDoesNotReturnWithIt() {
        KeyValueStore store = lead("a");
        running.keySet().retainAll(Set.of("a"));
        Runnable neverArrived = snapshot();
        confirm(store, "grant", "unconfirmed");
        neverArrived.run();
        running.clear();
        start("b");
        lead("b");
        start("a");

        assertThat(lead("a").readAll()).isEmpty();
    }

    @Test
    void aFormerLeaderChangesNoReplica() {
        KeyValueStore old = lead("a");
        old.write("grant", "late");
        lead("b");

        assertThatThrownBy(old::sync).isInstanceOf(ApiException.class);
        assertThat(lead("c").readAll()).isEmpty();
    }

    @Test
    void aCopyThatIsCutOffOrDamagedIsPutRight() throws IOException {
        KeyValueStore store = lead("a");
        Runnable fallBack = snapshot();
        Files.writeString(folder.resolve("b/" + NAME + ".jsonl"), "{\"stamp\":\"f", StandardOpenOption.APPEND);
        Files.writeString(folder.resolve("c/" + NAME + ".jsonl"), "damaged\n");
        start("b");
        start("c");
        confirm(store, "grant", "yes");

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
        KeyValueStore store = lead("a");
        for (int step = 0; step < 150; step++) {
            String key = "key" + random.nextInt(5);
            String value = random.nextBoolean() ? null : "value" + step;
            confirm(store, key, value);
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
                store = lead(NODES.get((away + 1 + random.nextInt(2)) % 3));
                assertThat(store.readAll()).isEqualTo(confirmed);
            }
        }
    }

    private static void confirm(KeyValueStore store, String key, String value) {
        store.write(key, value).join();
        store.sync();
    }

    private Runnable snapshot() {
        Map<String, String> oldEntries = entries.readAll();
        Map<String, String> oldStamps = stamps.readAll();
        return () -> {
            entries = new MapStore();
            entries.stored.putAll(oldEntries);
            stamps = new MapStore();
            stamps.stored.putAll(oldStamps);
        };
    }

    private KeyValueStore lead(String node) {
        int own = ++term;
        BooleanSupplier leading = () -> term == own;
        return new ReplicatedStore(NAME, entries, stamps, running.get(node), leading, now += 10);
    }

    private void start(String self) {
        running.put(
                self,
                new StoreReplicator(
                        folder.resolve(self),
                        Reflection.newProxy(
                                ClusterRpc.class,
                                (rpc, method, arguments) -> method.getName().equals("runningPeers")
                                        ? Sets.difference(running.keySet(), Set.of(self))
                                        : CompletableFuture.completedFuture(
                                                running.get(arguments[0]).handle((ClusterMessage) arguments[2])))));
    }
}
