package org.bulkhead.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;

class IsolationSettingsTest {

    @Test
    void theDefaultsThatOnosShowsAreThoseInForce() throws IOException {
        try (InputStream file = IsolationManager.class.getResourceAsStream("IsolationManager.cfgdef")) {
            Map<String, String> shown = new String(file.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split("\\|"))
                    .collect(Collectors.toMap(fields -> fields[0], fields -> fields[2]));

            Map<String, Object> inForce = new HashMap<>();
            Json.tree(IsolationSettings.DEFAULTS)
                    .fields()
                    .forEachRemaining(field ->
                            inForce.put(field.getKey(), field.getValue().asText()));

            assertThat(shown).isEqualTo(Maps.transformValues(inForce, String::valueOf));
        }
    }
}
