package org.bulkhead.qosprobe.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.bulkhead.qosprobe.ProbeFixtures;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunPlanTest {
    @Test
    void theDefaultsAreTheThesissRun() {
        assertThat(Json.tree(ProbeFixtures.request("guarantee", "").settings()))
                .isEqualTo(
                        ProbeFixtures.json(
                                "{'stageSeconds': 30, 'bottleneckKbps': 10000, 'queues': [0, 1], 'dscp': [0, 8], 'guaranteedKbps': [1000, 9000], 'trials': 3}"));
    }

    @Test
    void guaranteesAndMarksFollowTheBottleneckAndTheQueues() {
        RunPlan request = ProbeFixtures.request("flood", "'bottleneckKbps': '50000', 'queues': [2, 5]");

        assertThat(request.guaranteedKbps).containsExactly(5_000, 45_000);
        assertThat(request.dscp).containsExactly(16, 40);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "latency||experiment: ",
                "guarantee|'sink': 'a'|sink: must be another",
                "guarantee|'meterKbps': 1000|meterKbps: unknown field",
                "guarantee|'bottleneckKbps': 100001|bottleneckKbps: ",
                "guarantee|'stageSeconds': 2|stageSeconds: ",
                "guarantee|'stageSeconds': 300, 'trials': 9|trials: 9 times 3 stages",
                "guarantee|'queues': [1]|queues: expected two",
                "guarantee|'queues': [1, 1]|queues: must be two different",
                "guarantee|'queues': [0, 8]|dscp: required",
                "guarantee|'dscp': [8, 8]|dscp: must be two different",
                "guarantee|'guaranteedKbps': [2000, 9000]|guaranteedKbps: add up",
                "guarantee|'port': 's1'|port: ",
                "table-capacity||fillTable: must be true",
                "table-capacity|'fillTable': false|fillTable: must be true",
                "install-rate|'rules': 20000|rules: "
            })
    void badInputIsRefusedByName(String experiment, String settings, String start) {
        assertThatThrownBy(() -> ProbeFixtures.request(experiment, settings == null ? "" : settings))
                .isInstanceOf(ApiException.class)
                .hasMessageStartingWith(start);
    }
}
