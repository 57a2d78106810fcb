package org.bulkhead.runtime.storage;

import static java.nio.file.StandardOpenOption.WRITE;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.DurableStorage;
import org.bulkhead.runtime.api.KeyDirectory;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.SecretCipher;
import org.bulkhead.runtime.api.StateService;
import org.bulkhead.runtime.api.StoreCatalog;
import org.bulkhead.runtime.api.StoreRegistry;
import org.onosproject.store.service.MapInfo;
import org.onosproject.store.service.StorageAdminService;

/** Opens the stores, with their secrets encrypted, and shares the keys among a cluster's nodes. */
@Slf4j
@RequiredArgsConstructor
public final class StateManager implements StateService {
    private static final String KEYS = "keys";
    private static final String WRITE = "store-write";
    private static final long REPLICATE_MILLIS = 10_000;
    private static final long OPEN_MILLIS = 500;
    private static final Duration KEY_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration WRITE_TIMEOUT = Duration.ofSeconds(30);

    private final Function<String, KeyValueStore> maps;
    private final StorageAdminService admin;
    private final Supplier<LeaderTerm> terms;
    private final KeyDirectory keys = new KeyDirectory(Path.of(System.getProperty("karaf.etc"), "bulkhead-keys"));
    private final SecretCipher secrets = new SecretCipher(keys, this::exchangeKeys);
    private final Map<String, String> warnings = new ConcurrentHashMap<>();
    /** The stores that all nodes read and the leader writes, and the term in which each was last opened here. */
    private final Map<String, Optional<LeaderTerm>> sharedStores = new ConcurrentHashMap<>();
    /** Null on a single node. */
    private ClusterRpc rpc;

    private DurableStorage.Backend backend;
    private LeaderTerm term;
    private StoreRegistry stores;

    public void startStandalone(DurableStorage durable) {
        backend = durable.standalone(warning -> warn("storage", warning));
        secrets.prepare();
    }

    public void startClustered(DurableStorage.Backend replicated, ClusterRpc clusterRpc, Lifecycle running) {
        backend = replicated;
        rpc = clusterRpc;
        running.own(rpc.serve(KEYS, theirs -> {
            addKeys(theirs);
            return ownKeys();
        }));
        running.own(rpc.serve(WRITE, request -> {
            String[] write = request.head(String[].class);
            stores().write(write[0], write[1], write[2]);
            return ClusterMessage.EMPTY;
        }));
        running.thread("bulkhead-copies")
                .scheduleWithFixedDelay(this::replicate, 0, REPLICATE_MILLIS, TimeUnit.MILLISECONDS);
        Lifecycle.repeat(running.thread("bulkhead-stores"), this::openShared, OPEN_MILLIS);
    }

    @Override
    public StoreRegistry stores() {
        return stores(terms.get());
    }

    @Override
    public SecretCipher secrets() {
        return secrets;
    }

    @Override
    public KeyValueStore shared(String name) {
        KeyValueStore store;
        if (rpc == null) {
            store = stores().open(name);
        } else if (StoreCatalog.isWrittenByEveryNode(name)) {
            store = maps.apply(name);
        } else {
            sharedStores.putIfAbsent(name, Optional.empty());
            store = writtenByLeader(name);
        }
        return new EncryptedStore(name, store, secrets, problems -> report(name, problems));
    }

    @Override
    public KeyValueStore uncached(String name) {
        if (rpc != null) {
            return shared(name);
        }
        KeyValueStore registered = new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                return stores().read(name);
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                stores().write(name, key, value);
                return CompletableFuture.completedFuture(null);
            }
        };
        return new EncryptedStore(name, registered, secrets, problems -> report(name, problems));
    }

    @Override
    public Map<String, String> warnings() {
        return Map.copyOf(warnings);
    }

    /** The term as an app sees it. A store with a secret whose key is missing cannot be read. */
    public LeaderTerm forApps(LeaderTerm leading) {
        return new LeaderTerm() {
            @Override
            public boolean isCurrent() {
                return leading.isCurrent();
            }

            @Override
            public KeyValueStore store(String name) {
                return new EncryptedStore(name, stores(leading).open(name), secrets, problems -> {
                    report(name, problems);
                    if (!problems.isEmpty()) {
                        throw problems.get(0);
                    }
                });
            }
        };
    }

    private synchronized StoreRegistry stores(LeaderTerm leading) {
        if (!leading.isCurrent()) {
            throw ApiException.unavailable("this node does not lead");
        }
        if (term != leading) {
            Function<String, KeyValueStore> durable = backend.protect(leading::store, leading::isCurrent);
            stores = new StoreRegistry(
                    name -> (rpc != null && StoreCatalog.isWrittenByEveryNode(name) ? maps : durable).apply(name),
                    this::storedNames,
                    secrets);
            term = leading;
        }
        return stores;
    }

    @SuppressWarnings("deprecation") // ONOS has no other way to list its maps.
    private Stream<String> storedNames() {
        return rpc == null
                ? backend.names()
                : Stream.concat(backend.names(), admin.getMapInfo().stream().map(MapInfo::name));
    }

    private KeyValueStore writtenByLeader(String name) {
        KeyValueStore stored = maps.apply(name);
        return new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                return stored.readAll();
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                return CompletableFuture.completedFuture(
                        rpc.callLeader(WRITE, ClusterMessage.of(Arrays.asList(name, key, value)), WRITE_TIMEOUT));
            }
        };
    }

    /** Opening a store repairs it, and no app on the leader opens these. */
    private void openShared() {
        LeaderTerm leading = terms.get();
        sharedStores.forEach((name, opened) -> {
            if (leading.isCurrent() && opened.orElse(null) != leading) {
                stores(leading).open(name);
                sharedStores.put(name, Optional.of(leading));
            }
        });
    }

    /** For nodes that were away. */
    private void replicate() {
        exchangeKeys();
        if (terms.get().isCurrent()) {
            secrets.prepare();
            backend.replicate();
        }
    }

    private void exchangeKeys() {
        if (rpc != null) {
            rpc.callOthers(KEYS, ownKeys(), KEY_TIMEOUT).values().forEach(this::addKeys);
        }
    }

    private ClusterMessage ownKeys() {
        return ClusterMessage.of(keys.all().values());
    }

    private void addKeys(ClusterMessage theirs) {
        Stream.of(theirs.head(byte[][].class)).forEach(keys::add);
    }

    private void report(String store, List<ApiException> problems) {
        if (problems.isEmpty()) {
            warnings.remove(store);
        } else {
            warn(store, problems.get(0).getMessage());
        }
    }

    private void warn(String subject, String warning) {
        if (!warning.equals(warnings.put(subject, warning))) {
            log.error("Stored state: {}", warning);
        }
    }
}
