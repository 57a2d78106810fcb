package org.bulkhead.fwoffload.onos;

import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.bulkhead.fwoffload.api.HintStatus;
import org.bulkhead.fwoffload.api.OverlayMap;
import org.bulkhead.fwoffload.balancer.StoredPool;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.ChunkedDocument;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;

/** What the overlay and the balancer keep across restarts. */
public final class DedicatedStore {
    private static final int VERSION = 1;

    final CachedRecords<StoredPool> pools;
    final CachedRecords<HintStatus> hints;
    final RecordStore applications;
    private final ChunkedDocument map;

    public DedicatedStore(Function<String, KeyValueStore> stores, ScheduledExecutorService writer) {
        Function<String, RecordStore> open = name -> new RecordStore(stores.apply(name), VERSION, writer);
        pools = new CachedRecords<>(open.apply("pools"), StoredPool.class);
        hints = new CachedRecords<>(open.apply("hints"), HintStatus.class);
        applications = open.apply("applications");
        map = new ChunkedDocument(open.apply("overlay"));
    }

    OverlayMap loadMap() {
        return map.load().map(stored -> Json.decode(stored, OverlayMap.class)).orElseGet(OverlayMap::new);
    }

    /** Returns when it is durable. */
    void saveMap(OverlayMap next) {
        map.save(Json.encode(next));
    }
}
