package org.bulkhead.common.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.store.DurableFiles;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's copy of a leader's shelf: a file with a line of JSON for each batch of writes. A batch has a stamp, which
 * sorts after those of all earlier ones, so two copies with the same stamp have the same content.
 */
final class ShelfCopy {
    /** The stamp of a copy that does not exist. */
    static final String NONE = "";

    private static final long SLACK_BYTES = 1 << 20;
    private static final Logger log = LoggerFactory.getLogger(ShelfCopy.class);

    private final Path file;
    private String stamp = NONE;
    private long compactAt = -1;

    ShelfCopy(Path file) {
        this.file = file;
        if (Files.exists(file)) {
            try {
                JsonNode content = read();
                boolean cutOff = !Files.readString(file, US_ASCII).endsWith("\n");
                stamp = content.get("stamp").asText();
                compactAt = cutOff ? -1 : 2L * line(content).length + SLACK_BYTES;
            } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
                log.warn("{} cannot be read, and will be replaced by the leader's: {}", file, e.toString());
            }
        }
    }

    /** Null for a value removes its key. */
    static ObjectNode batch(String stamp, Map<String, String> entries) {
        ObjectNode batch = Json.object().put("stamp", stamp);
        entries.forEach(batch.putObject("entries")::put);
        return batch;
    }

    static Map<String, String> entries(JsonNode batch) {
        Map<String, String> entries = new HashMap<>();
        batch.required("entries")
                .fields()
                .forEachRemaining(
                        entry -> entries.put(entry.getKey(), entry.getValue().textValue()));
        return entries;
    }

    synchronized String stamp() {
        return stamp;
    }

    /** The whole content as one batch. */
    synchronized JsonNode read() {
        try {
            String text = new String(Files.readAllBytes(file), US_ASCII);
            Map<String, String> entries = new HashMap<>();
            String last = NONE;
            // A last line without its end was cut off by a crash, before anyone was told that it was written.
            for (String line : (Iterable<String>)
                    text.substring(0, text.lastIndexOf('\n') + 1).lines()::iterator) {
                JsonNode batch = Json.parse(line);
                entries(batch).forEach((key, value) -> entries.compute(key, (same, old) -> value));
                last = batch.required("stamp").asText();
            }
            return batch(last, entries);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Does nothing unless the copy has the stamp that the batch follows. */
    synchronized void append(String follows, JsonNode batch) {
        if (stamp.equals(NONE) || !stamp.equals(follows)) {
            return;
        }
        try {
            if (Files.size(file) > compactAt) {
                rewrite(read());
            }
            Files.write(file, line(batch), StandardOpenOption.APPEND);
            DurableFiles.force(file);
            stamp = batch.get("stamp").asText();
        } catch (IOException e) {
            stamp = NONE; // Some or all of the line may be there, so only a whole content will do now.
            throw new UncheckedIOException(e);
        }
    }

    /** Does nothing unless the content is newer, so a deposed leader cannot put its own back. */
    synchronized void replace(JsonNode content) {
        if (content.get("stamp").asText().compareTo(stamp) > 0) {
            try {
                rewrite(content);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Drops the values that later ones have replaced, at the next write. */
    synchronized void compactSoon() {
        compactAt = -1;
    }

    private void rewrite(JsonNode content) throws IOException {
        DurableFiles.replace(file, out -> out.write(line(content)));
        stamp = content.get("stamp").asText();
        compactAt = 2 * Files.size(file) + SLACK_BYTES;
    }

    private static byte[] line(JsonNode batch) {
        return (Json.ascii(batch) + "\n").getBytes(US_ASCII);
    }
}
