package org.bulkhead.qosprobe.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import org.bulkhead.qosprobe.ProbeFixtures;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;

class ProbeAgentTest {
    private final ProbeAgent probe = new ProbeAgent("a");

    @Test
    void aSilentAgentIsLost() {
        poll("null", 0);
        probe.check(ProbeAgent.SILENCE_MILLIS - 1);

        assertThatThrownBy(() -> probe.check(ProbeAgent.SILENCE_MILLIS)).hasMessageContaining("has not called");
    }

    @Test
    void anAgentThatForgetsItsTaskIsLost() {
        probe.assign("7", Json.object());
        assertThat(poll("null", 0).at("/task/id").asText()).isEqualTo("7");
        poll("{'id': '7', 'ready': true}", 1);
        assertThat(probe.isReady()).isTrue();

        poll("null", 2);

        assertThatThrownBy(() -> probe.check(3)).hasMessageContaining("dropped its task");
    }

    @Test
    void whatItSaysOfAnEarlierTaskCountsForNothing() {
        probe.assign("8", Json.object());
        poll("{'id': '7', 'ready': true, 'result': {}, 'error': 'x'}", 0);

        probe.check(1);
        assertThat(probe.isReady()).isFalse();
        assertThat(probe.result()).isEmpty();
    }

    private JsonNode poll(String task, double now) {
        return probe.poll(
                ProbeFixtures.json("{'address': '10.0.0.1', 'mac': '02:00:00:00:00:01', 'task': " + task + "}"), now);
    }
}
