package org.bulkhead.northbound.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AgentTokensTest implements KeyValueStore, AuditLog {
    private static final Actor OPERATOR = new Actor("onos", "127.0.0.1");

    private final Map<String, String> stored = new ConcurrentHashMap<>();
    private final List<AuditEvent> events = new ArrayList<>();
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final AgentTokens tokens = load();

    @AfterEach
    void stop() {
        writer.shutdownNow();
    }

    @Test
    void aTokenOutlivesARestartButIsKeptNowhere() {
        String token = add("fw.1");

        assertThat(load().authenticate("Bearer " + token, "10.0.0.1").name).isEqualTo("fw.1");
        assertThat(stored + " " + Json.tree(tokens.list()) + events.get(0).details)
                .doesNotContain(token.substring(5));
    }

    @Test
    void nothingElseIsLetIn() {
        String token = add("a");
        add("b");

        for (String header : Arrays.asList(null, "", "Bearer ", "Bearer a", "Bearer a.", "Basic " + token, token)) {
            assertRefused(tokens, header);
        }
        assertRefused(tokens, "Bearer b" + token.substring(1));
    }

    @Test
    void aRemovedAgentStaysOutEvenIfItsNameReturns() {
        String token = add("a");
        tokens.remove("a", OPERATOR);
        assertRefused(load(), "Bearer " + token);

        add("a");

        assertRefused(tokens, "Bearer " + token);
        assertThat(events).extracting(e -> e.type).containsExactly("agent-added", "agent-removed", "agent-added");
    }

    @Test
    void aNameIsPlainAndTakenOnce() {
        add("a");

        assertThatThrownBy(() -> add("a")).hasMessageContaining("already");
        assertThatThrownBy(() -> add("a\nb")).hasMessageStartingWith("name: ");
    }

    @Test
    void theFirstStoredFormatOpens() throws IOException {
        stored.put("fw1", Resources.toString(getClass().getResource("/stored/v1/agent.json"), UTF_8));

        assertThat(load().authenticate("bearer fw1.c2FtcGxlLXRva2Vu", "::1").name)
                .isEqualTo("fw1");
    }

    private static void assertRefused(AgentTokens tokens, String header) {
        assertThatThrownBy(() -> tokens.authenticate(header, "10.0.0.1"))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        problem -> assertThat(problem.code()).isEqualTo(401));
    }

    private String add(String name) {
        return tokens.add(name, OPERATOR).token;
    }

    private AgentTokens load() {
        return new AgentTokens("example", new RecordStore(this, 1, writer), this, () -> 1_000);
    }

    @Override
    public Map<String, String> readAll() {
        return stored;
    }

    @Override
    public CompletableFuture<?> write(String key, String value) {
        stored.compute(key, (any, old) -> value);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void record(AuditEvent event) {
        events.add(event);
    }

    @Override
    public void flush() {}

    @Override
    public Stream<AuditRecord> read(Set<AuditEvent.Stream> streams) {
        return Stream.empty();
    }
}
