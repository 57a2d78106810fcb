package org.bulkhead.common.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.store.Catalog;
import org.bulkhead.common.store.EncryptedShelf;
import org.bulkhead.common.store.KeyFolder;
import org.bulkhead.common.store.MirroredShelf;
import org.bulkhead.common.store.Shelf;
import org.bulkhead.common.store.Shelves;
import org.bulkhead.common.store.SnapshotRepair;
import org.bulkhead.common.store.StoredSecrets;
import org.onosproject.store.service.MapInfo;
import org.onosproject.store.service.StorageAdminService;
import org.onosproject.store.service.StorageService;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Bulkhead's stored state as this node reaches it, and the keys of its secrets. */
public final class StoredState {
    private static final String KEYS = "keys";
    private static final String WRITE = "shelf-write";
    private static final long SPREAD_MILLIS = 10_000;
    private static final long FOLLOW_MILLIS = 500;
    private static final Duration KEY_PATIENCE = Duration.ofSeconds(2);
    private static final Duration WRITE_PATIENCE = Duration.ofSeconds(30);
    private static final Logger log = LoggerFactory.getLogger(StoredState.class);

    private final StorageService storage;
    private final StorageAdminService admin;
    private final Supplier<Term> terms;
    private final KeyFolder keys = new KeyFolder(Path.of(System.getProperty("karaf.etc"), "bulkhead-keys"));
    private final StoredSecrets secrets = new StoredSecrets(keys, this::exchangeKeys);
    private final Map<String, String> warnings = new ConcurrentHashMap<>();
    /** The shelves that all nodes read and the leader writes, and the term in which each was last opened here. */
    private final Map<String, Optional<Term>> followed = new ConcurrentHashMap<>();
    /** Null on a single node, as are the copies. */
    private Peers peers;

    private ShelfCopies copies;
    private Term term;
    private Shelves shelves;

    StoredState(StorageService storage, StorageAdminService admin, Supplier<Term> terms) {
        this.storage = storage;
        this.admin = admin;
        this.terms = terms;
    }

    /** Only the leader has them. */
    public Shelves shelves() {
        return shelves(terms.get());
    }

    public StoredSecrets secrets() {
        return secrets;
    }

    /**
     * A shelf for an app that runs on every node. A secret whose key is missing is left out of a reading, stays stored,
     * and is among the {@link #warnings}.
     */
    public Shelf shared(String name) {
        Shelf shelf;
        if (peers == null) {
            shelf = shelves().open(name);
        } else if (Catalog.isWrittenByEveryNode(name)) {
            shelf = Shelf.in(storage, name);
        } else {
            followed.putIfAbsent(name, Optional.empty());
            shelf = writtenByLeader(name);
        }
        return new EncryptedShelf(name, shelf, secrets, problems -> report(name, problems));
    }

    /** What puts stored state at risk or out of reach, by its subject. */
    public Map<String, String> warnings() {
        return Map.copyOf(warnings);
    }

    /** The term as an app sees it. A shelf with a secret whose key is missing cannot be read. */
    Term forApps(Term leading) {
        return new Term() {
            @Override
            public boolean isCurrent() {
                return leading.isCurrent();
            }

            @Override
            public Shelf shelf(String name) {
                return new EncryptedShelf(name, shelves(leading).open(name), secrets, problems -> {
                    report(name, problems);
                    if (!problems.isEmpty()) {
                        throw problems.get(0);
                    }
                });
            }
        };
    }

    void startAlone(BundleContext bundle) {
        try {
            ServiceReference<?> manager =
                    bundle.getAllServiceReferences("org.onosproject.store.atomix.impl.AtomixManager", null)[0];
            Object service = bundle.getService(manager);
            SnapshotRepair.apply(service.getClass().getMethod("getAtomix").invoke(service));
        } catch (ReflectiveOperationException | InvalidSyntaxException | RuntimeException e) {
            warn("storage", "this ONOS's storage may lose ONOS's own settings when it restarts from a snapshot: " + e);
        }
        secrets.prepare();
    }

    /** The identity keeps apart the copies that this machine made as a node of another cluster. */
    void join(Post post, String identity, Teardown running) {
        peers = post;
        String folder = Hashing.sha256().hashString(identity, UTF_8).toString().substring(0, 8);
        copies = new ShelfCopies(
                Path.of(System.getProperty("karaf.data"), "bulkhead", "shelves-" + folder),
                post.about(ShelfCopies.SUBJECT));
        running.own(post.answer(ShelfCopies.SUBJECT, copies::answer));
        running.own(post.answer(KEYS, theirs -> {
            takeKeys(theirs);
            return ownKeys();
        }));
        running.own(post.answer(WRITE, asked -> {
            JsonNode write = asked.head;
            shelves()
                    .write(
                            write.get("shelf").asText(),
                            write.get("key").asText(),
                            write.get("value").textValue());
            return Letter.EMPTY;
        }));
        running.thread("bulkhead-copies").scheduleWithFixedDelay(this::spread, 0, SPREAD_MILLIS, TimeUnit.MILLISECONDS);
        Teardown.repeat(running.thread("bulkhead-shelves"), this::openFollowed, FOLLOW_MILLIS);
    }

    private synchronized Shelves shelves(Term leading) {
        if (!leading.isCurrent()) {
            throw Problem.unavailable("this node does not lead");
        }
        if (term != leading) {
            shelves = new Shelves(peers == null ? leading::shelf : copied(leading), this::storedNames, secrets);
            term = leading;
        }
        return shelves;
    }

    private Function<String, Shelf> copied(Term leading) {
        Supplier<Shelf> stamps = Suppliers.memoize(() -> leading.shelf(CopiedShelf.STAMPS));
        return name -> Catalog.isWrittenByEveryNode(name)
                ? Shelf.in(storage, name)
                : new CopiedShelf(
                        name,
                        leading.shelf(name),
                        stamps.get(),
                        copies,
                        leading::isCurrent,
                        System.currentTimeMillis());
    }

    @SuppressWarnings("deprecation") // ONOS has no other way to list its maps.
    private Stream<String> storedNames() {
        return peers == null
                ? MirroredShelf.names()
                : Stream.concat(copies.names(), admin.getMapInfo().stream().map(MapInfo::name));
    }

    private Shelf writtenByLeader(String name) {
        Shelf stored = Shelf.in(storage, name);
        return new Shelf() {
            @Override
            public Map<String, String> readAll() {
                return stored.readAll();
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                JsonNode write =
                        Json.object().put("shelf", name).put("key", key).put("value", value);
                return CompletableFuture.completedFuture(peers.askLeader(WRITE, new Letter(write), WRITE_PATIENCE));
            }
        };
    }

    /** Opening them is what puts them right, and no app of the leader's does that. */
    private void openFollowed() {
        Term leading = terms.get();
        followed.forEach((name, opened) -> {
            if (leading.isCurrent() && opened.orElse(null) != leading) {
                shelves(leading).open(name);
                followed.put(name, Optional.of(leading));
            }
        });
    }

    /** For nodes that were away. */
    private void spread() {
        exchangeKeys();
        if (terms.get().isCurrent()) {
            secrets.prepare();
            copies.names().forEach(copies::spread);
        }
    }

    private void exchangeKeys() {
        if (peers != null) {
            peers.askOthers(KEYS, ownKeys(), KEY_PATIENCE).values().forEach(this::takeKeys);
        }
    }

    private Letter ownKeys() {
        return new Letter(Json.array(
                keys.all().values(), key -> TextNode.valueOf(Base64.getEncoder().encodeToString(key))));
    }

    private void takeKeys(Letter theirs) {
        theirs.head.forEach(key -> keys.add(Base64.getDecoder().decode(key.asText())));
    }

    private void report(String shelf, List<Problem> problems) {
        if (problems.isEmpty()) {
            warnings.remove(shelf);
        } else {
            warn(shelf, problems.get(0).getMessage());
        }
    }

    private void warn(String subject, String warning) {
        if (!warning.equals(warnings.put(subject, warning))) {
            log.error("Stored state: {}", warning);
        }
    }
}
