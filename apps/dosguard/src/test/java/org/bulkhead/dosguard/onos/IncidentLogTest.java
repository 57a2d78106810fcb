package org.bulkhead.dosguard.onos;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.api.MitigationEvent;
import org.bulkhead.dosguard.api.SenderLoad;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class IncidentLogTest implements AuditLog, KeyValueStore {
    private final JsonNode stored = Json.read(getClass().getResourceAsStream("/stored/v1/incident.json"), 10_000);
    private final Incident active = Json.decode(stored.get("value"), Incident.class);
    private final Map<String, String> entries = new ConcurrentHashMap<>();
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final RecordStore store = new RecordStore(this, 1, writer);
    private final List<MitigationEvent> events = new ArrayList<>();
    private final IncidentLog log = new IncidentLog(store, this, events::add, 0);

    @AfterEach
    void stopWriter() {
        writer.shutdown();
    }

    @Test
    void anIncidentIsWrittenInTheFirstFormat() {
        log.record(active.withRules(List.of(active.rules.get(0).withInstalled(Optional.of(true)))), "");
        store.flush();

        assertThat(entries).containsExactly(Map.entry("7", stored.toString()));
    }

    @Test
    void anIncidentThatAnEarlierRunLeftActiveIsEnded() {
        entries.put("7", stored.toString());
        log.recover(1_000);

        assertThat(log.lastId()).isEqualTo(7);
        assertThat(log.newestFirst())
                .singleElement()
                .matches(incident -> !incident.active && incident.expires.isEmpty() && incident.endedBy.isPresent());
    }

    @Test
    void eachStepIsAnEventAndTheLastKeepsTheRules() {
        log.record(active.toBuilder().action(Incident.Action.METER).build(), "");
        log.record(active, "");
        log.record(active.toBuilder().active(false).rules(List.of()).build(), "");

        assertThat(events).extracting(MitigationEvent::type).containsExactly(MitigationEvent.Type.values());
        assertThat(events.get(2).subject().rules).hasSize(1);
    }

    @Test
    void whatNodesSendEachOtherArrivesWhole() {
        Incident confirmed = active.withRules(List.of(active.rules.get(0).withInstalled(Optional.of(true))));
        SenderLoad[] senders = {new SenderLoad(active.port, Optional.empty(), 0.5, 1, 2, 3, 4, 0.1, Optional.of("7"))};
        List<Object> messages = List.of(
                senders,
                new Incident[] {confirmed},
                new ClusterDosguardService.LiftRequest("7", "ann", "::1"),
                new ClusterDosguardService.RemoteEvent(MitigationEvent.Type.MITIGATION_STARTED, active));

        assertThat(messages)
                .allSatisfy(sent -> assertThat(Json.tree(ClusterMessage.of(sent).head(sent.getClass())))
                        .hasToString(Json.tree(sent).toString()));
    }

    @Override
    public Map<String, String> readAll() {
        return entries;
    }

    @Override
    public CompletableFuture<?> write(String key, String value) {
        return CompletableFuture.completedFuture(entries.put(key, value));
    }

    @Override
    public void record(AuditEvent event) {}

    @Override
    public void flush() {}

    @Override
    public Stream<AuditRecord> read(Set<AuditEvent.Stream> streams) {
        return Stream.empty();
    }
}
