package org.bulkhead.northbound.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoredEventsTest {
    @Test
    void onlyWhatTheLogLacksIsAddedAndInItsOrder(@TempDir Path folder) throws IOException {
        List<AuditRecord> events = IntStream.range(0, 10_500)
                .mapToObj(age -> AuditEvent.change("test", Actor.SYSTEM, "x").toRecord(20_000 - age, 1))
                .collect(Collectors.toList());
        RestoredEvents restored = new RestoredEvents(folder.resolve("changes"));

        assertThat(restored.add(events.iterator(), events.subList(0, 100).iterator()))
                .isEqualTo(10_400);
        assertThat(restored.add(events.iterator(), events.iterator())).isZero();

        assertThat(restored.runs()).hasSize(1);
        assertThat(Json.tree(Lists.newArrayList(restored.runs().get(0))))
                .isEqualTo(Json.tree(events.subList(100, 10_500)));
    }
}
