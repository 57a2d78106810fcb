package org.bulkhead.common.store;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onosproject.store.service.MapInfo;
import org.onosproject.store.service.StorageAdminService;
import org.onosproject.store.service.StorageService;

/** The shelves of all of Bulkhead's apps, whether those are running or not. */
public final class Shelves {
    /** What the name of each looks like. It is also that of a file. */
    public static final String NAME = "bulkhead-[a-z0-9-]{1,100}";

    private static final String MIRROR = ".jsonl";
    private static final int BATCH = 256;

    private final StorageService storage;
    private final StorageAdminService admin;

    public Shelves(StorageService storage, StorageAdminService admin) {
        this.storage = storage;
        this.admin = admin;
    }

    @SuppressWarnings("deprecation") // ONOS has no other way to list its maps.
    public Set<String> names() {
        Stream<String> names = mirrors()
                .map(folder -> Stream.ofNullable(folder.toFile().listFiles())
                        .flatMap(Stream::of)
                        .map(File::getName)
                        .map(file -> file.replace(MIRROR, "")))
                .orElseGet(() -> admin.getMapInfo().stream().map(MapInfo::name));
        return names.filter(name -> name.matches(NAME)).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Safe while the shelf's app is running. */
    public Map<String, String> read(String name) {
        return mirrorOf(name)
                .map(MirroredShelf::read)
                .orElseGet(() -> Shelf.in(storage, name).readAll());
    }

    /** Returns when it is durable. The shelf's app must not be running. */
    public void replace(String name, Map<String, String> entries) {
        Shelf shelf = Shelf.in(storage, name);
        change(shelf, shelf.readAll(), entries);
        shelf.sync();
    }

    /** Writes what differs, and returns the number of writes. */
    static int change(Shelf shelf, Map<String, String> from, Map<String, String> to) {
        Set<String> wrong = Set.copyOf(Sets.filter(
                Sets.union(from.keySet(), to.keySet()), key -> !Objects.equals(from.get(key), to.get(key))));
        for (List<String> keys : Iterables.partition(wrong, BATCH)) {
            CompletableFuture.allOf(keys.stream()
                            .map(key -> shelf.write(key, to.get(key)))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        }
        return wrong.size();
    }

    static Optional<Path> mirrorOf(String name) {
        return mirrors().map(folder -> folder.resolve(name + MIRROR));
    }

    /** ONOS has the parent only when it has no storage nodes. The mirrors are kept and deleted along with it. */
    private static Optional<Path> mirrors() {
        return Optional.of(Path.of(System.getProperty("karaf.data"), "db", "partitions"))
                .filter(Files::isDirectory)
                .map(embedded -> embedded.resolve("bulkhead"));
    }
}
