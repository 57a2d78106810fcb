package org.bulkhead.northbound.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Collectors;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real log and the real store, on a store that can refuse writes. */
class UnconfirmedChangeTest implements KeyValueStore {
    private static final Actor OPERATOR = new Actor("onos", "127.0.0.1");

    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final ScheduledExecutorService logWriter = Executors.newSingleThreadScheduledExecutor();
    private final RecordStore store = new RecordStore(this, 1, writer);
    private volatile CompletableFuture<?> answer = CompletableFuture.completedFuture(null);
    private AuditManager log;

    @TempDir
    Path directory;

    @AfterEach
    void stop() {
        writer.shutdownNow();
        log.deactivate();
        logWriter.shutdownNow();
    }

    @Test
    void aChangeIsWrittenAsDoneOnlyOnceStorageHasIt() throws IOException {
        open(Duration.ofMinutes(1));
        answer = new CompletableFuture<>();
        revoke(true);
        log.record(AuditEvent.change("later", OPERATOR, "needs no storage"));

        assertThat(directory.resolve("changes-00000001.jsonl")).isEmptyFile();
        answer.complete(null);

        assertThat(messages()).containsExactly("needs no storage", "revoked");
    }

    @Test
    void aChangeThatStorageRefusedSaysSoAndSoDoesItsLateConfirmation() throws IOException {
        open(Duration.ZERO);
        refuseWrites();
        revoke(true);
        assertThatThrownBy(store::flush).isInstanceOf(ApiException.class);

        assertThat(events()).singleElement().satisfies(event -> {
            assertThat(event.get("message").asText()).startsWith("took effect, but not confirmed by storage");
            assertThat(event.at("/details/stored").asText()).isEqualTo("unconfirmed");
        });

        answer = CompletableFuture.completedFuture(null);
        store.flush();

        assertThat(messages()).hasSize(2).startsWith("now confirmed by storage: revoked");
    }

    @Test
    void aFormerLeadersChangeIsNotSaidToHaveTakenEffect() throws IOException {
        open(Duration.ZERO);
        refuseWrites();
        revoke(false);

        assertThat(messages()).containsExactly("not confirmed by storage, so it may or may not have happened: revoked");
    }

    @Test
    void anAgentThatWasNotStoredIsNotRecordedAsAdded() throws IOException {
        open(Duration.ZERO);
        refuseWrites();
        AgentTokens agents = new AgentTokens("app", store, log, () -> 0);

        assertThatThrownBy(() -> agents.add("a", OPERATOR)).isInstanceOf(ApiException.class);

        assertThat(messages()).singleElement().asString().contains("not confirmed by storage");
    }

    @Override
    public Map<String, String> readAll() {
        return Map.of();
    }

    @Override
    public CompletableFuture<?> write(String key, String value) {
        return answer;
    }

    private void open(Duration storageWait) throws IOException {
        log = new AuditManager(storageWait);
        log.open(directory, logWriter, false);
    }

    private void refuseWrites() {
        answer = CompletableFuture.failedFuture(new IllegalStateException("no quorum"));
    }

    private void revoke(boolean leading) {
        store.remove("grant");
        log.confirmedBy(store::stored, () -> leading).record(AuditEvent.change("revocation", OPERATOR, "revoked"));
    }

    private List<JsonNode> events() {
        return log.read(Set.of(AuditEvent.Stream.CHANGES)).map(Json::tree).collect(Collectors.toList());
    }

    private List<String> messages() {
        return Lists.transform(events(), event -> event.get("message").asText());
    }
}
