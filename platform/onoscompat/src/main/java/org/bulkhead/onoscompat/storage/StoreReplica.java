package org.bulkhead.onoscompat.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.DurableFiles;

/**
 * This node's replica of a store: a file with a line for each batch of writes. A batch's stamp sorts after those of all
 * earlier ones, so two replicas with the same stamp have the same content.
 */
@Slf4j
final class StoreReplica {
    /** The stamp of a replica that does not exist. */
    static final String NONE = "";

    @RequiredArgsConstructor
    static final class Batch {
        final String stamp;
        /** Null for a value removes its key. */
        final Map<String, String> entries;
    }

    private final JsonLinesFile file;
    private String stamp = NONE;

    StoreReplica(Path path) {
        file = new JsonLinesFile(path);
        try {
            stamp = Files.exists(path) ? read().stamp : NONE;
        } catch (UncheckedIOException | IllegalArgumentException e) {
            log.warn("{} cannot be read, and will be replaced by the leader's: {}", path, e.toString());
        }
    }

    synchronized String stamp() {
        return stamp;
    }

    /** The whole content as one batch. */
    synchronized Batch read() {
        try {
            Map<String, String> entries = new HashMap<>();
            String last = NONE;
            for (Batch batch : file.read(Batch.class)) {
                batch.entries.forEach((key, value) -> entries.compute(key, (same, old) -> value));
                last = batch.stamp;
            }
            return new Batch(last, entries);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Does nothing unless the replica has the stamp that the batch follows. */
    synchronized void append(String follows, Batch batch) {
        if (stamp.equals(NONE) || !stamp.equals(follows)) {
            return;
        }
        try {
            if (file.needsCompaction()) {
                file.replace(List.of(read()));
            }
            file.append(batch);
            DurableFiles.force(file.path);
            stamp = batch.stamp;
        } catch (IOException e) {
            stamp = NONE; // Some or all of the line may be there, so only a whole content will do now.
            throw new UncheckedIOException(e);
        }
    }

    /** Does nothing unless the content is newer, so a former leader cannot put its own back. */
    synchronized void replace(Batch content) {
        if (content.stamp.compareTo(stamp) > 0) {
            try {
                file.replace(List.of(content));
                stamp = content.stamp;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Drops the values that later ones have replaced, at the next write. */
    synchronized void compactSoon() {
        file.compactSoon();
    }
}
