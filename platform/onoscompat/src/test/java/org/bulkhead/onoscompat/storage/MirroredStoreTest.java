package org.bulkhead.onoscompat.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.bulkhead.runtime.api.KeyValueStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MirroredStoreTest {
    private final MapStore map = new MapStore();
    private final Map<String, String> stored = map.stored;

    @Test
    void aMirrorRepairsWhatTheMapLostOrKept(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("mirror.jsonl");
        stored.put("older than the mirror", "kept");
        KeyValueStore mirrored = new MirroredStore(map, file);
        mirrored.write("revoked", "grant");
        Map<String, String> snapshot = Map.copyOf(stored);
        mirrored.write("revoked", null);
        mirrored.write("half a character", "\ud83d");
        Files.writeString(file, "{\"key\":\"cut off", StandardOpenOption.APPEND);
        stored.clear();
        stored.putAll(snapshot);

        KeyValueStore reopened = new MirroredStore(map, file);

        assertThat(stored)
                .isEqualTo(Map.of("older than the mirror", "kept", "half a character", "\ud83d"))
                .isEqualTo(reopened.readAll());
    }

    @Test
    void aMirrorDoesNotGrowWithTheNumberOfWrites(@TempDir Path folder) {
        KeyValueStore mirrored = new MirroredStore(map, folder.resolve("mirror.jsonl"));

        for (int i = 0; i < 500; i++) {
            mirrored.write("key", i + "x".repeat(20_000));
        }

        assertThat(folder.toFile().listFiles()).singleElement().matches(file -> file.length() < 2 << 20);
        assertThat(mirrored.readAll().get("key")).startsWith("499");
    }
}
