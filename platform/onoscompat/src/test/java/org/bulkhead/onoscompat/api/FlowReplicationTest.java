package org.bulkhead.onoscompat.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.onosproject.net.flow.DefaultTrafficTreatment;

class FlowReplicationTest {
    @Test
    void aQueueCanBeSelectedOnAClusterButNotByDscp() {
        assertThat(FlowReplication.supports(
                        DefaultTrafficTreatment.builder().setQueue(1).build()))
                .isTrue();
        assertThat(FlowReplication.supports(
                        DefaultTrafficTreatment.builder().setIpDscp((byte) 8).build()))
                .isFalse();
    }
}
