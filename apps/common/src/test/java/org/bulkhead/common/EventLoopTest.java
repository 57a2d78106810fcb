package org.bulkhead.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventLoopTest {
    private final EventLoop loop = new EventLoop("test");

    @AfterEach
    void stop() {
        loop.close();
    }

    @Test
    void aFloodLosesItsOwnPacketsAndDelaysNoOneElse() {
        List<String> handled = new ArrayList<>();
        CompletableFuture<Void> gate = new CompletableFuture<>();
        CompletableFuture<List<String>> result = new CompletableFuture<>();
        loop.execute(gate::join);
        for (int i = 0; i < 2000; i++) {
            loop.offer("flooder", () -> handled.add("flood"));
        }
        loop.offer("honest", () -> result.complete(List.copyOf(handled)));
        loop.execute(() -> handled.add("revocation"));

        gate.complete(null);

        assertThat(result.join()).containsExactly("revocation", "flood");
        assertThat(loop.shed()).isEqualTo(2000 - FairQueue.PER_SENDER);
    }

    @Test
    void aFailureReachesItsCallerAndDoesNotEndTheLoop() {
        loop.execute(() -> {
            throw new IllegalStateException("expected by the test");
        });

        assertThatThrownBy(() -> loop.call(() -> {
                    throw Problem.notFound("nothing");
                }))
                .hasMessage("nothing");
        assertThat(loop.call(() -> "alive")).isEqualTo("alive");
    }
}
