package org.bulkhead.dosguard.onos;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.guard.Baseline;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RecordStore;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Keeps the guard's baselines, in one document for each switch, for a later run or the switch's next master. */
@RequiredArgsConstructor
public final class BaselineStore {
    private final RecordStore store;
    private final Supplier<List<Baseline>> current;
    private final Consumer<Baseline> restore;
    /** The stored document of each switch that this node may write, which it has therefore read. */
    private final Map<DeviceId, JsonNode> stored = new HashMap<>();

    /** On a single node, before the first packet-in, whether or not the switches have connected yet. */
    public synchronized void restoreAll() {
        store.load(JsonNode.class).forEach((device, document) -> restore(DeviceId.deviceId(device), document));
    }

    /** Says which switches' packet-ins come to this node, and restores those that are new here. */
    public synchronized void serve(Set<DeviceId> switches) {
        Set<DeviceId> added = Sets.difference(switches, stored.keySet()).immutableCopy();
        if (!added.isEmpty()) {
            Map<String, JsonNode> documents = store.load(JsonNode.class);
            added.forEach(device -> restore(device, documents.getOrDefault(device.toString(), Json.object())));
        }
        stored.keySet().retainAll(switches);
    }

    /** Writes the documents that have changed. */
    public synchronized void save(boolean ofEverySwitch) {
        current.get().stream()
                .collect(Collectors.groupingBy(baseline -> baseline.port.deviceId()))
                .forEach((device, baselines) -> {
                    JsonNode document = Json.object().set("senders", Json.array(baselines, BaselineStore::toJson));
                    if ((ofEverySwitch || stored.containsKey(device))
                            && !document.equals(stored.put(device, document))) {
                        store.put(device.toString(), document);
                    }
                });
    }

    private void restore(DeviceId device, JsonNode document) {
        stored.put(device, document);
        Streams.stream(document.path("senders"))
                .map(json -> new Baseline(
                        new ConnectPoint(
                                device, PortNumber.portNumber(json.path("port").asLong())),
                        json.path("mac").asLong(),
                        json.path("usualRate").asDouble(),
                        json.path("active").asBoolean()))
                .forEach(restore);
    }

    private static JsonNode toJson(Baseline baseline) {
        return Json.object()
                .put("port", baseline.port.port().toLong())
                .put("mac", baseline.mac)
                // Rounded, so that a quiet switch's document seldom changes.
                .put("usualRate", Math.round(baseline.usualRate * 10) / 10.0)
                .put("active", baseline.active);
    }
}
