package org.bulkhead.runtime.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventLoopTest {
    private final AtomicLong nanos = new AtomicLong();
    private final EventLoop loop = new EventLoop("test", nanos::get);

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

    @ParameterizedTest
    @CsvSource({"400, 0", "1500, 988"})
    void stalePacketsAreShedOnlyFromALongQueue(int stale, int shed) {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        CompletableFuture<Long> shedBeforeTheFresh = new CompletableFuture<>();
        loop.execute(gate::join);
        for (int sender = 0; sender < stale; sender++) {
            loop.offer(sender, () -> {});
        }
        nanos.addAndGet(EventLoop.STALE_NANOS + 1);
        loop.offer("fresh", () -> shedBeforeTheFresh.complete(loop.shed()));

        gate.complete(null);

        assertThat(shedBeforeTheFresh.join()).isEqualTo(shed);
    }

    @Test
    void aFailureReachesItsCallerAndDoesNotEndTheLoop() {
        loop.execute(() -> {
            throw new IllegalStateException("expected by the test");
        });

        assertThatThrownBy(() -> loop.call(() -> {
                    throw ApiException.notFound("nothing");
                }))
                .hasMessage("nothing");
        assertThat(loop.call(() -> "alive")).isEqualTo("alive");
    }
}
