package org.bulkhead.isolation.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.bulkhead.common.json.Json;
import org.bulkhead.isolation.context.Records;
import org.bulkhead.isolation.sim.Shelves;
import org.junit.jupiter.api.Test;

/** The files under stored/ are what releases wrote. They are never edited: a new format gets a new folder. */
class StorageTest {
    @Test
    void version1OpensWhole() throws IOException {
        JsonNode stored;
        try (InputStream file = getClass().getResourceAsStream("/stored/v1/shelves.json")) {
            stored = Json.read(file, 1 << 20);
        }
        Shelves old = new Shelves();
        stored.fields()
                .forEachRemaining(shelf -> shelf.getValue()
                        .fields()
                        .forEachRemaining(entry -> old.contents(shelf.getKey())
                                .put(entry.getKey(), entry.getValue().toString())));
        Shelves fresh = new Shelves();
        Storage from = old.open();
        Storage to = fresh.open();

        copy(from.bindings(), to.bindings());
        copy(from.grants(), to.grants());
        copy(from.quarantines(), to.quarantines());
        copy(from.observations(), to.observations());
        to.flush();

        assertThat(from.loadPolicy().service("web")).isPresent();
        for (String kind : new String[] {"bindings", "grants", "quarantines", "observations"}) {
            Map<String, String> written = old.contents("bulkhead-isolation-" + kind);
            assertThat(fresh.contents("bulkhead-isolation-" + kind)).hasSize(1).isEqualTo(written);
        }
    }

    private static <T> void copy(Records<T> from, Records<T> to) {
        from.load().forEach(to::save);
    }
}
