package org.bulkhead.runtime.api;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;

/** The keys of stored secrets, a file each. They are read at each use, so one that is copied in counts at once. */
@RequiredArgsConstructor
@Slf4j
public final class KeyDirectory {
    private static final int KEY_BYTES = 32;
    private static final int ID_LENGTH = 16;
    private static final int MAX_FILE_BYTES = 1_024;
    private static final String SUFFIX = ".key";

    private final Path folder;
    private final Set<Path> reported = ConcurrentHashMap.newKeySet();

    /** By id, which follows from the key and does not reveal it. */
    public SortedMap<String, byte[]> all() {
        SortedMap<String, byte[]> keys = new TreeMap<>();
        Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(name -> name.endsWith(SUFFIX))
                .flatMap(name -> read(folder.resolve(name)).stream())
                .forEach(key -> keys.put(idOf(key), key));
        return keys;
    }

    public void add(byte[] key) {
        if (key.length != KEY_BYTES || all().containsKey(idOf(key))) {
            return;
        }
        Path file = fileOf(idOf(key));
        try {
            DurableFiles.replace(
                    file, out -> out.write((Base64.getEncoder().encodeToString(key) + "\n").getBytes(US_ASCII)));
        } catch (IOException e) {
            throw new UncheckedIOException("the key for stored secrets cannot be saved as " + file, e);
        }
        log.info("Saved the key for stored secrets as {}. No backup has it, so keep a copy", file);
    }

    void addNew() {
        byte[] key = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(key);
        add(key);
    }

    Path fileOf(String id) {
        return folder.resolve(id + SUFFIX);
    }

    private Optional<byte[]> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] key = Base64.getMimeDecoder().decode(in.readNBytes(MAX_FILE_BYTES));
            if (key.length != KEY_BYTES) {
                throw new IllegalArgumentException("it has " + key.length + " bytes, not " + KEY_BYTES);
            }
            return Optional.of(key);
        } catch (IOException | IllegalArgumentException e) {
            if (reported.add(file)) {
                log.warn("{} cannot be read as a key: {}", file, e.toString());
            }
            return Optional.empty();
        }
    }

    private static String idOf(byte[] key) {
        return Hashing.sha256().hashBytes(key).toString().substring(0, ID_LENGTH);
    }
}
