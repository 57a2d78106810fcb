package org.bulkhead.fwoffload.onos;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.bulkhead.fwoffload.api.Veto;
import org.bulkhead.fwoffload.learn.ElephantModel;
import org.bulkhead.fwoffload.pool.FirewallPool;
import org.bulkhead.fwoffload.tracking.VetoTable;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ChunkedDocument;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.onlab.packet.IpAddress;

/** What fwoffload keeps across restarts, and in which form. */
public final class OffloadStore {
    private static final int VERSION = 1;

    public final RecordStore agents;
    private final ChunkedDocument model;
    private final RecordStore devices;
    private final RecordStore drained;
    private final RecordStore vetoes;

    public OffloadStore(Function<String, KeyValueStore> stores, ScheduledExecutorService writer) {
        Function<String, RecordStore> open = name -> new RecordStore(stores.apply(name), VERSION, writer);
        agents = open.apply("agents");
        model = new ChunkedDocument(open.apply("model"));
        devices = open.apply("devices");
        drained = open.apply("drained");
        vetoes = open.apply("vetoes");
    }

    void restore(FirewallPool pool) {
        Map<IpAddress, String> assignments = new HashMap<>();
        devices.load(String.class)
                .forEach((address, firewall) -> assignments.put(IpAddress.valueOf(address), firewall));
        pool.restore(assignments, drained.load(Boolean.class).keySet());
    }

    /** Throws an {@link ApiException} for a model that this release cannot use. */
    Optional<ElephantModel> loadModel() {
        return model.load().map(stored -> UserInput.of(stored).as(ElephantModel.class));
    }

    void saveModel(ElephantModel trained) {
        model.save(Json.encode(trained));
    }

    VetoTable vetoes(long now) {
        return new VetoTable(vetoes.load(Veto.class).values(), (key, veto) -> write(vetoes, key, veto), now);
    }

    void assign(IpAddress device, String firewall) {
        write(devices, device.toString(), firewall);
    }

    void setDrained(String firewall, boolean drain) {
        write(drained, firewall, drain ? Boolean.TRUE : null);
    }

    CompletableFuture<Void> stored() {
        return RecordStore.stored(List.of(drained, vetoes));
    }

    void flush() {
        devices.flush();
        drained.flush();
        vetoes.flush();
    }

    private static void write(RecordStore store, String key, Object value) {
        if (value == null) {
            store.remove(key);
        } else {
            store.put(key, value);
        }
    }
}
