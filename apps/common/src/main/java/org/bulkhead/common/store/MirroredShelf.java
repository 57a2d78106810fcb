package org.bulkhead.common.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.bulkhead.common.json.Json;
import org.onosproject.store.service.StorageService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes up for writes that ONOS's embedded storage confirms and then loses.
 *
 * <p>When Atomix 3.1 restarts from a snapshot, it attaches all sessions to one primitive, and so replays the writes
 * since the snapshot into the wrong map. A revoked grant would come back. Every write therefore also goes to a file of
 * JSON lines, from which the shelf is put right when it is opened.
 */
public final class MirroredShelf implements Shelf {
    private static final String SUFFIX = ".jsonl";
    private static final long SLACK_BYTES = 1 << 20;
    private static final Logger log = LoggerFactory.getLogger(MirroredShelf.class);

    private final Shelf shelf;
    private final Path file;
    private long compactAt;

    MirroredShelf(Shelf shelf, Path file) {
        this.shelf = shelf;
        this.file = file;
        Map<String, String> stored = shelf.readAll();
        Map<String, String> written = Files.exists(file) ? readAll() : stored;
        rewrite(written);
        Map<String, String> lost = Shelves.differences(stored, written);
        Shelves.write(shelf, lost);
        if (!lost.isEmpty()) {
            log.warn("ONOS's storage lacks {} changes that {} has; wrote them again", lost.size(), file);
        }
    }

    /** A shelf in the storage inside a single ONOS, which outlives restarts and the removal of the app. */
    public static Shelf in(StorageService storage, String name) {
        return new MirroredShelf(Shelf.in(storage, name), folder().resolve(name + SUFFIX));
    }

    public static Stream<String> names() {
        return Stream.ofNullable(folder().toFile().list()).flatMap(Stream::of).map(file -> file.replace(SUFFIX, ""));
    }

    /** Needs no lock, since the file only grows by lines or is replaced whole. */
    @Override
    public Map<String, String> readAll() {
        try {
            String text = new String(Files.readAllBytes(file), UTF_8);
            Map<String, String> entries = new HashMap<>();
            // A last line without its end was cut off by a crash, before anyone was told that it was written.
            for (String line : (Iterable<String>)
                    text.substring(0, text.lastIndexOf('\n') + 1).lines()::iterator) {
                JsonNode entry = Json.parse(line);
                entries.compute(
                        entry.required("key").asText(),
                        (key, old) -> entry.required("value").textValue());
            }
            return entries;
        } catch (IOException e) {
            throw new UncheckedIOException(file + " cannot be read; delete it to go on from ONOS's storage alone", e);
        }
    }

    @Override
    public synchronized CompletableFuture<?> write(String key, String value) {
        try {
            if (Files.size(file) > compactAt) {
                rewrite(readAll());
            }
            Files.writeString(file, line(key, value), APPEND);
        } catch (IOException e) {
            compactAt = -1; // Half a line may be there, which must go before the next is added.
            return CompletableFuture.failedFuture(e);
        }
        return shelf.write(key, value);
    }

    @Override
    public synchronized void sync() {
        try {
            DurableFiles.force(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void rewrite(Map<String, String> entries) {
        try {
            DurableFiles.replace(file, out -> {
                for (Map.Entry<String, String> entry : entries.entrySet()) {
                    out.write(line(entry.getKey(), entry.getValue()).getBytes(UTF_8));
                }
            });
            compactAt = 2 * Files.size(file) + SLACK_BYTES;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In ASCII, since a part of a large document may end in the middle of a character. */
    private static String line(String key, String value) {
        return Json.ascii(Json.object().put("key", key).put("value", value)) + "\n";
    }

    /** Inside the folder of ONOS's storage, to be kept and deleted along with it. */
    private static Path folder() {
        return Path.of(System.getProperty("karaf.data"), "db", "partitions", "bulkhead");
    }
}
