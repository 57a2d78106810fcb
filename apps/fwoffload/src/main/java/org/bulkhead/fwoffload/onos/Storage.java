package org.bulkhead.fwoffload.onos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.bulkhead.fwoffload.live.Vetoes;
import org.bulkhead.fwoffload.pool.Pool;
import org.bulkhead.runtime.api.ChunkedDocument;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.onlab.packet.IpAddress;

/** What fwoffload keeps across restarts, and in which form. */
public final class Storage {
    private static final int VERSION = 1;

    final RecordStore agents;
    final ChunkedDocument model;
    private final RecordStore devices;
    private final RecordStore drained;
    private final RecordStore vetoes;

    public Storage(Function<String, KeyValueStore> stores, ScheduledExecutorService writer) {
        Function<String, RecordStore> open = name -> new RecordStore(stores.apply(name), VERSION, writer);
        agents = open.apply("agents");
        model = new ChunkedDocument(open.apply("model"));
        devices = open.apply("devices");
        drained = open.apply("drained");
        vetoes = open.apply("vetoes");
    }

    void restore(Pool pool) {
        Map<IpAddress, String> assignments = new HashMap<>();
        devices.load(JsonNode.class)
                .forEach((address, firewall) -> assignments.put(IpAddress.valueOf(address), firewall.asText()));
        pool.restore(assignments, drained.load(JsonNode.class).keySet());
    }

    Vetoes vetoes(long now) {
        return new Vetoes(vetoes.load(JsonNode.class).values(), (key, veto) -> write(vetoes, key, veto), now);
    }

    void assign(IpAddress device, String firewall) {
        write(devices, device.toString(), TextNode.valueOf(firewall));
    }

    void setDrained(String firewall, boolean drain) {
        write(drained, firewall, drain ? BooleanNode.TRUE : null);
    }

    CompletableFuture<Void> stored() {
        return RecordStore.stored(List.of(drained, vetoes));
    }

    void flush() {
        devices.flush();
        drained.flush();
        vetoes.flush();
    }

    private static void write(RecordStore store, String key, JsonNode value) {
        if (value == null) {
            store.remove(key);
        } else {
            store.put(key, value);
        }
    }
}
