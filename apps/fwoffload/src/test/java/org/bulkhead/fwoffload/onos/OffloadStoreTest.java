package org.bulkhead.fwoffload.onos;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.bulkhead.fwoffload.pool.FirewallPool;
import org.bulkhead.fwoffload.pool.PoolFixture;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class OffloadStoreTest {
    @Test
    void theFirstStoredFormatOpens() {
        JsonNode stores = Json.read(getClass().getResourceAsStream("/stored/v1/shelves.json"), 1 << 20);
        OffloadStore storage = new OffloadStore(name -> store(stores.path(name)), null);
        FirewallPool pool = PoolFixture.wired(new ArrayList<>(), 1);

        storage.restore(pool);

        assertThat(pool.assignments()).isEqualTo(Map.of(IpAddress.valueOf("fd00::11"), "b"));
        assertThat(pool.firewalls(Map.of(), Map.of()))
                .extracting(row -> row.drained)
                .containsExactly(true, false);
        assertThat(storage.vetoes(1).list()).extracting(veto -> veto.by).containsExactly("ids");
        assertThat(Json.encode(storage.vetoes(1).list().get(0)))
                .isEqualTo(stores.get("vetoes").findValue("value"));
    }

    private static KeyValueStore store(JsonNode entries) {
        return new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                Map<String, String> all = new HashMap<>();
                entries.fieldNames()
                        .forEachRemaining(key -> all.put(key, entries.get(key).toString()));
                return all;
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                throw new AssertionError("opening must write nothing");
            }
        };
    }
}
