package org.bulkhead.northbound.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.runtime.api.Json;

/**
 * One stream of the audit log: numbered files of JSON lines, of which the oldest goes when a new one is begun. A file
 * is never renamed, so a log shipper can follow them all with one pattern.
 */
final class AuditJournal {
    /** What follows the stream's name in a file's. */
    static final String NUMBER = "-[0-9]{8}\\.jsonl";

    private final Path directory;
    private final String name;
    private final int fileBytes;
    private final int files;
    private volatile long newest;

    AuditJournal(Path directory, String name, int fileBytes, int files) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.name = name;
        this.fileBytes = fileBytes;
        this.files = files;
        try (Stream<Path> existing = Files.list(directory)) {
            newest = existing.map(file -> file.getFileName().toString())
                    .filter(file -> file.matches(name + NUMBER))
                    .mapToLong(file -> Long.parseLong(file.replaceAll("[^0-9]", "")))
                    .max()
                    .orElse(1);
        }
        endTornLine();
    }

    void append(AuditRecord event) throws IOException {
        byte[] line = (Json.encode(event) + "\n").getBytes(UTF_8);
        if (file(newest).toFile().length() + line.length > fileBytes) {
            newest++;
            Files.deleteIfExists(file(newest - files));
        }
        Files.write(file(newest), line, CREATE, APPEND);
    }

    Iterator<AuditRecord> newestFirst() {
        return newestFirst(Stream.iterate(newest, number -> number - 1)
                .limit(files)
                .map(this::file)
                .iterator());
    }

    /** The events of files that are given newest first. */
    static Iterator<AuditRecord> newestFirst(Iterator<Path> files) {
        Iterator<String> lines = Iterators.concat(
                Iterators.transform(files, file -> Lists.reverse(lines(file)).iterator()));
        return Iterators.filter(Iterators.transform(lines, AuditJournal::parse), Objects::nonNull);
    }

    private static List<String> lines(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8).lines().collect(Collectors.toList());
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static AuditRecord parse(String line) {
        try {
            return Json.decode(Json.parse(line), AuditRecord.class);
        } catch (JsonProcessingException | IllegalArgumentException e) {
            return null; // Cut short by a crash, or still being written.
        }
    }

    /** A crash can leave half a line, which must not swallow the next event. */
    private void endTornLine() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(file(newest).toFile(), "rw")) {
            file.seek(Math.max(0, file.length() - 1));
            if (file.length() > 0 && file.read() != '\n') {
                file.write('\n');
            }
        }
    }

    private Path file(long number) {
        return directory.resolve(String.format("%s-%08d.jsonl", name, number));
    }
}
