package org.bulkhead.onoscompat.storage;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.api.Workaround;
import org.bulkhead.runtime.api.DurableFiles;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.StoreRegistry;

/**
 * Keeps the writes that ONOS's embedded storage confirms and then loses.
 *
 * <p>When Atomix 3.1 restarts from a snapshot, it attaches all sessions to one primitive, and so replays the writes
 * since the snapshot into the wrong map. A revoked grant would come back. Every write therefore also goes to a file,
 * from which the map is repaired when it is opened.
 */
@Slf4j
@Workaround(versions = "Atomix 3.1.0 to 3.1.12", test = "MirroredStoreTest")
final class MirroredStore implements KeyValueStore {
    private final KeyValueStore map;
    private final JsonLinesFile file;

    MirroredStore(KeyValueStore map, Path path) {
        this.map = map;
        file = new JsonLinesFile(path);
        Map<String, String> stored = map.readAll();
        Map<String, String> written = Files.exists(path) ? readAll() : stored;
        try {
            rewrite(written);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> lost = StoreRegistry.differences(stored, written);
        StoreRegistry.write(map, lost);
        if (!lost.isEmpty()) {
            log.warn("ONOS's storage lacks {} changes that {} has; wrote them again", lost.size(), path);
        }
    }

    @Override
    public Map<String, String> readAll() {
        try {
            Map<String, String> entries = new HashMap<>();
            file.read(Write.class).forEach(write -> entries.compute(write.key, (key, old) -> write.value.orElse(null)));
            return entries;
        } catch (IOException e) {
            throw new UncheckedIOException(
                    file.path + " cannot be read; delete it to go on from ONOS's storage alone", e);
        }
    }

    @Override
    public synchronized CompletableFuture<?> write(String key, String value) {
        try {
            if (file.needsCompaction()) {
                rewrite(readAll());
            }
            file.append(new Write(key, Optional.ofNullable(value)));
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
        return map.write(key, value);
    }

    @Override
    public synchronized void sync() {
        try {
            DurableFiles.force(file.path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void rewrite(Map<String, String> entries) throws IOException {
        file.replace(Maps.transformEntries(entries, (key, value) -> new Write(key, Optional.of(value)))
                .values());
    }

    @RequiredArgsConstructor
    static final class Write {
        final String key;
        /** Empty for a removal. */
        final Optional<String> value;
    }
}
