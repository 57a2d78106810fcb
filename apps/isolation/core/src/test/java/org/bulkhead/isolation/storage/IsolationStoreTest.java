package org.bulkhead.isolation.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.isolation.sim.InMemoryStores;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;

/** The files under stored/ are what releases wrote. They are never edited: a new format gets a new folder. */
class IsolationStoreTest {
    @Test
    void version1OpensWhole() throws IOException {
        JsonNode stored;
        try (InputStream file = getClass().getResourceAsStream("/stored/v1/shelves.json")) {
            stored = Json.read(file, 1 << 20);
        }
        InMemoryStores old = new InMemoryStores();
        stored.fields()
                .forEachRemaining(store -> store.getValue()
                        .fields()
                        .forEachRemaining(entry -> old.contents(store.getKey())
                                .put(entry.getKey(), entry.getValue().toString())));
        InMemoryStores fresh = new InMemoryStores();
        IsolationStore from = old.open();
        IsolationStore to = fresh.open();

        copy(from.repositories.bindings, to.repositories.bindings);
        copy(from.repositories.grants, to.repositories.grants);
        copy(from.repositories.quarantines, to.repositories.quarantines);
        copy(from.repositories.observations, to.repositories.observations);
        to.flush();

        assertThat(from.loadPolicy().service("web")).isPresent();
        for (String kind : new String[] {"bindings", "grants", "quarantines", "observations"}) {
            Map<String, String> written = old.contents("bulkhead-isolation-" + kind);
            // A MAC address is now always written in lower case.
            assertThat(fresh.contents("bulkhead-isolation-" + kind))
                    .hasSize(1)
                    .containsOnlyKeys(written.keySet())
                    .allSatisfy((key, value) -> assertThat(value).isEqualToIgnoringCase(written.get(key)));
        }
    }

    private static <T> void copy(Repository<T> from, Repository<T> to) {
        from.load().forEach(to::save);
    }
}
