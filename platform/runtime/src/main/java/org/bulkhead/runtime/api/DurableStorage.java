package org.bulkhead.runtime.api;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Keeps the writes that ONOS's maps confirm and can then lose. The module onoscompat provides it. */
public interface DurableStorage {
    /** The stores of this node or, on a cluster, of all. */
    interface Backend {
        /** Makes ONOS's maps, which {@code maps} opens, durable for one term. */
        Function<String, KeyValueStore> protect(Function<String, KeyValueStore> maps, BooleanSupplier leading);
        /** Of the stores that it has files for. */
        Stream<String> names();
        /** Updates the nodes that were away. The leader calls it every few seconds. */
        default void replicate() {}
    }

    Backend standalone(Consumer<String> warnings);

    /** The identity separates the files that this machine made as a node of another cluster. */
    Backend clustered(ClusterRpc rpc, String identity, Lifecycle running);
}
