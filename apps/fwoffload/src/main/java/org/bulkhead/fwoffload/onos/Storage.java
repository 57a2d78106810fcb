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
import org.bulkhead.common.store.JsonStore;
import org.bulkhead.common.store.LargeDocument;
import org.bulkhead.common.store.Shelf;
import org.bulkhead.fwoffload.live.Vetoes;
import org.bulkhead.fwoffload.pool.Pool;
import org.onlab.packet.IpAddress;

/** What fwoffload keeps across restarts, and in which form. */
public final class Storage {
    private static final int VERSION = 1;

    final JsonStore agents;
    final LargeDocument model;
    private final JsonStore devices;
    private final JsonStore drained;
    private final JsonStore vetoes;

    public Storage(Function<String, Shelf> shelves, ScheduledExecutorService writer) {
        Function<String, JsonStore> open = name -> new JsonStore(shelves.apply(name), VERSION, writer);
        agents = open.apply("agents");
        model = new LargeDocument(open.apply("model"));
        devices = open.apply("devices");
        drained = open.apply("drained");
        vetoes = open.apply("vetoes");
    }

    void restore(Pool pool) {
        Map<IpAddress, String> assignments = new HashMap<>();
        devices.load().forEach((address, firewall) -> assignments.put(IpAddress.valueOf(address), firewall.asText()));
        pool.restore(assignments, drained.load().keySet());
    }

    Vetoes vetoes(long now) {
        return new Vetoes(vetoes.load().values(), (key, veto) -> write(vetoes, key, veto), now);
    }

    void assign(IpAddress device, String firewall) {
        write(devices, device.toString(), TextNode.valueOf(firewall));
    }

    void setDrained(String firewall, boolean drain) {
        write(drained, firewall, drain ? BooleanNode.TRUE : null);
    }

    CompletableFuture<Void> stored() {
        return JsonStore.stored(List.of(drained, vetoes));
    }

    void flush() {
        devices.flush();
        drained.flush();
        vetoes.flush();
    }

    private static void write(JsonStore store, String key, JsonNode value) {
        if (value == null) {
            store.remove(key);
        } else {
            store.put(key, value);
        }
    }
}
