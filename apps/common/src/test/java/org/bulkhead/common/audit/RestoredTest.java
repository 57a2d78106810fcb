package org.bulkhead.common.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.common.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoredTest {
    @Test
    void onlyWhatTheLogLacksIsAddedAndInItsOrder(@TempDir Path folder) throws IOException {
        List<JsonNode> events = IntStream.range(0, 10_500)
                .mapToObj(age -> Json.object().put("time", Json.time(20_000 - age)))
                .collect(Collectors.toList());
        Restored restored = new Restored(folder.resolve("changes"));

        assertThat(restored.add(events.iterator(), events.subList(0, 100).iterator()))
                .isEqualTo(10_400);
        assertThat(restored.add(events.iterator(), events.iterator())).isZero();

        assertThat(restored.runs()).hasSize(1);
        assertThat(Lists.newArrayList(restored.runs().get(0))).isEqualTo(events.subList(100, 10_500));
    }
}
