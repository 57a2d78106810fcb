package org.bulkhead.northbound.audit;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.runtime.api.ClusterMessage;

/**
 * This node's copies of the other nodes' journals, so that the log is whole wherever it is read.
 *
 * <p>A journal only grows, so a copy is brought up to date by its length alone, from any node that has more of it. A
 * journal is known by a random name, which a node that loses its disk does not use again.
 */
final class JournalReplicas {
    private static final int MAX_MESSAGE_BYTES = 1 << 20;
    private static final String ORIGIN = "[0-9a-f-]{36}";

    private final Path own;
    private final Path copies;
    private final String self;
    private final ToIntFunction<AuditEvent.Stream> filesKept;

    JournalReplicas(Path directory, ToIntFunction<AuditEvent.Stream> filesKept) throws IOException {
        this.own = directory;
        this.copies = Files.createDirectories(directory.resolve("copies"));
        this.filesKept = filesKept;
        Path name = directory.resolve("origin");
        if (!Files.exists(name) || !Files.readString(name).matches(ORIGIN)) {
            Files.writeString(name, UUID.randomUUID().toString());
        }
        self = Files.readString(name);
    }

    /** How far each journal goes here: its newest file, and that file's length. */
    ClusterMessage ends() {
        List<Range> ends = new ArrayList<>();
        folders().forEach((origin, folder) -> {
            for (AuditEvent.Stream stream : AuditEvent.Stream.values()) {
                Lists.reverse(files(folder, stream)).stream()
                        .findFirst()
                        .ifPresent(file -> ends.add(new Range(
                                origin,
                                stream,
                                file.getFileName().toString(),
                                0,
                                file.toFile().length())));
            }
        });
        return ClusterMessage.of(ends);
    }

    /** The beginning of what this node has beyond another's ends. */
    ClusterMessage beyond(ClusterMessage request) {
        Map<List<Object>, Range> ends =
                Maps.uniqueIndex(List.of(request.head(Range[].class)), end -> List.of(end.origin, end.stream));
        List<Range> pieces = new ArrayList<>();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        folders().forEach((origin, folder) -> {
            for (AuditEvent.Stream stream : AuditEvent.Stream.values()) {
                Range end = ends.getOrDefault(List.of(origin, stream), new Range(origin, stream, "", 0, 0));
                for (Path file : files(folder, stream)) {
                    String name = file.getFileName().toString();
                    long from = name.equals(end.file) ? end.length : 0;
                    if (name.compareTo(end.file) >= 0
                            && bytes.size() < MAX_MESSAGE_BYTES
                            && file.toFile().length() > from) {
                        byte[] piece = read(file, from, MAX_MESSAGE_BYTES - bytes.size());
                        bytes.writeBytes(piece);
                        pieces.add(new Range(origin, stream, name, from, piece.length));
                    }
                }
            }
        });
        return ClusterMessage.of(pieces, bytes.toByteArray());
    }

    /** Adds what another node sent. Returns whether that node has more. */
    synchronized boolean add(ClusterMessage pieces) {
        ByteBuffer bytes = ByteBuffer.wrap(pieces.body);
        for (Range piece : pieces.head(Range[].class)) {
            byte[] content = new byte[(int) piece.length];
            bytes.get(content);
            if (!piece.origin.equals(self) && piece.origin.matches(ORIGIN) && isFileOf(piece.stream, piece.file)) {
                append(copies.resolve(piece.origin).resolve(piece.file), piece.from, content, piece.stream);
            }
        }
        return pieces.body.length >= MAX_MESSAGE_BYTES;
    }

    /** A stream's events, newest first, for each journal that is copied here. */
    List<Iterator<AuditRecord>> runs(AuditEvent.Stream stream) {
        List<Iterator<AuditRecord>> runs = new ArrayList<>();
        folders().forEach((origin, folder) -> {
            if (!origin.equals(self)) {
                runs.add(AuditJournal.newestFirst(
                        Lists.reverse(files(folder, stream)).iterator()));
            }
        });
        return runs;
    }

    private void append(Path file, long from, byte[] content, AuditEvent.Stream stream) {
        try {
            // Several nodes may have sent the same bytes.
            int had = (int) (file.toFile().length() - from);
            if (had >= 0 && had < content.length) {
                Files.createDirectories(file.getParent());
                try (OutputStream out = Files.newOutputStream(file, CREATE, APPEND)) {
                    out.write(content, had, content.length - had);
                }
                List<Path> files = files(file.getParent(), stream);
                for (Path old : files.subList(0, Math.max(0, files.size() - filesKept.applyAsInt(stream)))) {
                    Files.delete(old);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<String, Path> folders() {
        Map<String, Path> folders = new TreeMap<>(Map.of(self, own));
        names(copies).filter(name -> name.matches(ORIGIN)).forEach(name -> folders.put(name, copies.resolve(name)));
        return folders;
    }

    /** Oldest first. */
    private static List<Path> files(Path folder, AuditEvent.Stream stream) {
        return names(folder)
                .filter(name -> isFileOf(stream, name))
                .sorted()
                .map(folder::resolve)
                .collect(Collectors.toList());
    }

    private static boolean isFileOf(AuditEvent.Stream stream, String name) {
        return name.matches(stream + AuditJournal.NUMBER);
    }

    private static Stream<String> names(Path folder) {
        return Stream.ofNullable(folder.toFile().list()).flatMap(Stream::of);
    }

    private static byte[] read(Path file, long from, int most) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.skip(from) == from ? in.readNBytes(most) : new byte[0];
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Some bytes of a journal's file. */
    @RequiredArgsConstructor
    static final class Range {
        final String origin;
        final AuditEvent.Stream stream;
        final String file;
        final long from;
        final long length;
    }
}
