package org.bulkhead.qosprobe.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.OptionalDouble;
import org.bulkhead.qosprobe.ProbeFixtures;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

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
        assign(7);
        assertThat(poll("null", 0).at("/task/id").asText()).isEqualTo("7");
        poll("{'id': '7', 'ready': true}", 1);
        assertThat(probe.isReady()).isTrue();

        poll("null", 2);

        assertThatThrownBy(() -> probe.check(3)).hasMessageContaining("dropped its task");
    }

    @Test
    void whatItSaysOfAnEarlierTaskCountsForNothing() {
        assign(8);
        poll("{'id': '7', 'ready': true, 'result': {}, 'error': 'x'}", 0);

        probe.check(1);
        assertThat(probe.isReady()).isFalse();
        assertThat(probe.result()).isEmpty();
    }

    @Test
    void aReportThatCannotBeReadFailsTheTrial() {
        assign(7);
        poll("{'id': '7', 'result': {'flows': [{'bytes': 'many'}]}}", 0);

        assertThatThrownBy(() -> probe.check(1)).hasMessage("The agent a failed: its report cannot be read.");
    }

    private void assign(int number) {
        probe.assign(new ProbeTask(number, 1, 100), IpAddress.valueOf("10.0.0.2"), OptionalDouble.empty());
    }

    private JsonNode poll(String task, double now) {
        JsonNode body = ProbeFixtures.json("{'address': '10.0.0.1', 'mac': '02:00:00:00:00:01', 'task': " + task + "}");
        return Json.tree(probe.poll(AgentPoll.read(body), now));
    }
}
