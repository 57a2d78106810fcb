package org.bulkhead.onoscompat.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.DurableFiles;
import org.bulkhead.runtime.api.Json;

/** A log of JSON lines, which its owner replaces by a shorter one whenever it has doubled. */
@RequiredArgsConstructor
final class JsonLinesFile {
    static final String SUFFIX = ".jsonl";
    private static final long SLACK_BYTES = 1 << 20;

    final Path path;
    private long compactAt = -1;
    /** Without their suffix. */
    static Stream<String> namesIn(Path directory) {
        return Stream.ofNullable(directory.toFile().list())
                .flatMap(Stream::of)
                .filter(file -> file.endsWith(SUFFIX))
                .map(file -> file.replace(SUFFIX, ""));
    }

    /** Needs no lock, since the file only grows by lines or is replaced whole. */
    <T> List<T> read(Class<T> type) throws IOException {
        String text = new String(Files.readAllBytes(path), UTF_8);
        List<T> records = new ArrayList<>();
        // A last line without its end was cut off by a crash, before anyone was told that it was written.
        for (String line :
                (Iterable<String>) text.substring(0, text.lastIndexOf('\n') + 1).lines()::iterator) {
            records.add(Json.decode(Json.parse(line), type));
        }
        return records;
    }

    /** Also true until the first {@link #replace} and after a failed append, since half a line may be at the end. */
    boolean needsCompaction() throws IOException {
        return Files.size(path) > compactAt;
    }

    void compactSoon() {
        compactAt = -1;
    }

    void append(Object record) throws IOException {
        try {
            Files.write(path, line(record), StandardOpenOption.APPEND);
        } catch (IOException e) {
            compactSoon();
            throw e;
        }
    }

    void replace(Iterable<?> records) throws IOException {
        DurableFiles.replace(path, out -> {
            for (Object record : records) {
                out.write(line(record));
            }
        });
        compactAt = 2 * Files.size(path) + SLACK_BYTES;
    }

    /** In ASCII, since a part of a large document may end in the middle of a character. */
    private static byte[] line(Object record) {
        return (Json.ascii(Json.encode(record)) + "\n").getBytes(UTF_8);
    }
}
