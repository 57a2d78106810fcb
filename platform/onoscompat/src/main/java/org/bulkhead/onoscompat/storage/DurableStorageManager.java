package org.bulkhead.onoscompat.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.DurableStorage;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.Lifecycle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Repairs Atomix's snapshots where it can, and keeps Bulkhead's own state in files as well. */
@Component(service = DurableStorage.class)
public final class DurableStorageManager implements DurableStorage {
    private BundleContext bundle;

    @Activate
    void activate(BundleContext context) {
        bundle = context;
    }

    @Override
    public Backend standalone(Consumer<String> warnings) {
        try {
            ServiceReference<?> manager =
                    bundle.getAllServiceReferences("org.onosproject.store.atomix.impl.AtomixManager", null)[0];
            Object service = bundle.getService(manager);
            SnapshotRepair.apply(service.getClass().getMethod("getAtomix").invoke(service));
        } catch (ReflectiveOperationException | InvalidSyntaxException | RuntimeException e) {
            warnings.accept("this ONOS's storage may lose ONOS's own settings when it restarts from a snapshot: " + e);
        }
        // Inside the folder of ONOS's storage, to be kept and deleted along with it.
        Path directory = Path.of(System.getProperty("karaf.data"), "db", "partitions", "bulkhead");
        return new Backend() {
            @Override
            public Function<String, KeyValueStore> protect(
                    Function<String, KeyValueStore> maps, BooleanSupplier leading) {
                return name -> new MirroredStore(maps.apply(name), directory.resolve(name + JsonLinesFile.SUFFIX));
            }

            @Override
            public Stream<String> names() {
                return JsonLinesFile.namesIn(directory);
            }
        };
    }

    @Override
    public Backend clustered(ClusterRpc rpc, String identity, Lifecycle running) {
        String folder = "shelves-"
                + Hashing.sha256().hashString(identity, UTF_8).toString().substring(0, 8);
        StoreReplicator replicator =
                new StoreReplicator(Path.of(System.getProperty("karaf.data"), "bulkhead", folder), rpc);
        running.own(rpc.serve(StoreReplicator.SUBJECT, replicator::handle));
        return replicator;
    }
}
