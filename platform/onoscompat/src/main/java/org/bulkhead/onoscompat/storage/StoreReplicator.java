package org.bulkhead.onoscompat.storage;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.storage.StoreReplica.Batch;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.DurableStorage;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.StoreCatalog;

/** Keeps a replica of each of the leader's stores on the disk of every node. */
@Slf4j
@RequiredArgsConstructor
final class StoreReplicator implements DurableStorage.Backend {
    static final String SUBJECT = "store-replicas";
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final Duration WHOLE_STORE_TIMEOUT = Duration.ofSeconds(20);

    private final Path directory;
    private final ClusterRpc rpc;
    private final Map<String, StoreReplica> replicas = new ConcurrentHashMap<>();

    @Override
    public Function<String, KeyValueStore> protect(Function<String, KeyValueStore> maps, BooleanSupplier leading) {
        Supplier<KeyValueStore> stamps = Suppliers.memoize(() -> maps.apply(ReplicatedStore.STAMPS));
        return name ->
                new ReplicatedStore(name, maps.apply(name), stamps.get(), this, leading, System.currentTimeMillis());
    }

    @Override
    public Stream<String> names() {
        return JsonLinesFile.namesIn(directory);
    }

    @Override
    public void replicate() {
        names().forEach(store -> replaceOlder(store, stamps(rpc.runningPeers(), Request.forStamp(store), TIMEOUT)));
    }

    StoreReplica own(String store) {
        if (!store.matches("[a-z0-9.-]{1,120}")) {
            throw ApiException.invalid("store", "no store can have this name");
        }
        return replicas.computeIfAbsent(
                store, any -> new StoreReplica(directory.resolve(store + JsonLinesFile.SUFFIX)));
    }

    /** Does what the leader asks. Unless that is to read, it replies with the stamp that the replica then has. */
    ClusterMessage handle(ClusterMessage message) {
        Request request = message.head(Request.class);
        StoreReplica replica = own(request.store);
        if (request.read) {
            return ClusterMessage.of(replica.read());
        }
        if (StoreCatalog.hasSecrets(request.store)) {
            replica.compactSoon(); // An earlier release stored them in the clear.
        }
        request.batch.ifPresent(batch ->
                request.follows.ifPresentOrElse(stamp -> replica.append(stamp, batch), () -> replica.replace(batch)));
        return ClusterMessage.of(replica.stamp());
    }

    /** Makes this node's replica the newest that any running node has. */
    void fetch(String store) {
        stamps(rpc.runningPeers(), Request.forStamp(store), TIMEOUT).forEach((node, stamp) -> {
            if (stamp.compareTo(own(store).stamp()) > 0) {
                ClusterMessage read = ClusterMessage.of(new Request(store, true, Optional.empty(), Optional.empty()));
                own(store)
                        .replace(rpc.call(node, SUBJECT, read, WHOLE_STORE_TIMEOUT)
                                .join()
                                .head(Batch.class));
            }
        });
    }

    /** Returns when the batch is on this node's disk, and on those of the others as far as they answer. */
    void append(String store, String follows, Batch batch) {
        Request request = new Request(store, false, Optional.of(follows), Optional.of(batch));
        if (!handle(ClusterMessage.of(request)).head(String.class).equals(batch.stamp)) {
            throw new IllegalStateException("this node's copy of " + store + " is not the one that it was writing");
        }
        replaceOlder(store, stamps(rpc.runningPeers(), request, TIMEOUT));
    }

    private void replaceOlder(String store, Map<String, String> stamps) {
        String newest = own(store).stamp();
        Set<String> behind =
                Maps.filterValues(stamps, stamp -> stamp.compareTo(newest) < 0).keySet();
        if (!behind.isEmpty()) {
            stamps(
                    behind,
                    new Request(
                            store,
                            false,
                            Optional.empty(),
                            Optional.of(own(store).read())),
                    WHOLE_STORE_TIMEOUT);
        }
    }

    private Map<String, String> stamps(Set<String> nodes, Request request, Duration timeout) {
        Map<String, String> stamps = new HashMap<>();
        Maps.toMap(nodes, node -> rpc.call(node, SUBJECT, ClusterMessage.of(request), timeout))
                .forEach((node, reply) -> {
                    try {
                        stamps.put(node, reply.join().head(String.class));
                    } catch (CompletionException e) {
                        log.debug("{} gave no reply about {}: {}", node, request.store, e.toString());
                    }
                });
        return stamps;
    }

    @RequiredArgsConstructor
    static final class Request {
        final String store;
        final boolean read;
        /** The stamp that the batch follows. Without one, the batch is the whole content. */
        final Optional<String> follows;

        final Optional<Batch> batch;

        static Request forStamp(String store) {
            return new Request(store, false, Optional.empty(), Optional.empty());
        }
    }
}
