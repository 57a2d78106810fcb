package org.bulkhead.northbound.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.runtime.api.Json;

/**
 * The events of one stream that came from backups. They are kept apart from the journal, so that a restore can neither
 * rewrite it nor make a log shipper send old events as new ones. Each restore adds one run of files, newest first.
 */
@RequiredArgsConstructor
final class RestoredEvents {
    private static final int FILE_EVENTS = 10_000;

    private final Path directory;

    List<Iterator<AuditRecord>> runs() {
        return list(directory).stream()
                .map(run -> Iterators.concat(Iterators.transform(list(run).iterator(), RestoredEvents::events)))
                .collect(Collectors.toList());
    }

    /** Keeps the events that are not among the present ones, all or none, and returns their number. */
    long add(Iterator<AuditRecord> events, Iterator<AuditRecord> present) throws IOException {
        LongStream.Builder prints = LongStream.builder();
        present.forEachRemaining(event -> prints.add(fingerprint(event)));
        long[] known = prints.build().sorted().toArray();
        Iterator<List<AuditRecord>> files = Iterators.partition(
                Iterators.filter(events, event -> Arrays.binarySearch(known, fingerprint(event)) < 0), FILE_EVENTS);
        if (!files.hasNext()) {
            return 0;
        }
        Path run = Files.createTempDirectory(Files.createDirectories(directory), "unfinished");
        long count = 0;
        while (files.hasNext()) {
            List<String> lines =
                    Lists.transform(files.next(), event -> Json.encode(event).toString());
            Files.write(
                    run.resolve(String.format("%010d.json", count)), (String.join("\n", lines) + "\n").getBytes(UTF_8));
            count += lines.size();
        }
        Files.move(run, directory.resolve(Long.toString(System.currentTimeMillis())), StandardCopyOption.ATOMIC_MOVE);
        return count;
    }

    private static long fingerprint(AuditRecord event) {
        return Hashing.sha256().hashString(Json.encode(event).toString(), UTF_8).asLong();
    }

    private static Iterator<AuditRecord> events(Path file) {
        try {
            return Files.readAllLines(file).stream()
                    .map(AuditJournal::parse)
                    .filter(Objects::nonNull)
                    .iterator();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> list(Path folder) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(name -> Character.isDigit(name.charAt(0)))
                .sorted()
                .map(folder::resolve)
                .collect(Collectors.toList());
    }
}
