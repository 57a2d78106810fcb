package org.bulkhead.runtime.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

class LifecycleTest {
    private final Lifecycle running = new Lifecycle();
    private final List<String> stopped = new ArrayList<>();

    @Test
    void whatStartsRunsUntilItIsClosed() {
        running.start(NOPLogger.NOP_LOGGER, "It cannot start", () -> running.own(() -> stopped.add("only")));
        assertThat(stopped).isEmpty();

        running.close();
        assertThat(stopped).containsExactly("only");
    }

    @Test
    void aFailedStartIsUndoneLastThingFirstWhateverFailsToStop() {
        RuntimeException failure = new IllegalStateException("a newer format");
        Runnable steps = () -> {
            running.own(() -> stopped.add("first"));
            running.own(() -> {
                throw new IOException("stuck");
            });
            running.own(() -> stopped.add("last"));
            throw failure;
        };

        assertThatThrownBy(() -> running.start(NOPLogger.NOP_LOGGER, "It cannot start", steps))
                .isSameAs(failure);
        assertThat(stopped).containsExactly("last", "first");
    }
}
