package org.bulkhead.fwoffload.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.learn.ElephantLearner;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.OffloaderFixture;
import org.junit.jupiter.api.Test;

class OffloadPoliciesTest {
    private final ElephantLearner learner = new ElephantLearner(OffloadSettings.DEFAULTS, Runnable::run, model -> {});
    private final Random random = new Random(1);
    private OffloaderFixture fixture;

    @Test
    void bytesWaitsForItsThreshold() {
        use("bytes", 10);
        ConnectionRecord record = fixture.open(80);
        fixture.carry(record, 10_000);
        assertThat(record.isOffloaded()).isFalse();
        fixture.carry(record, 1);
        assertThat(record.isOffloaded()).isTrue();
    }

    @Test
    void durationWaitsForTrafficAfterItsThreshold() {
        use("duration", 10);
        ConnectionRecord record = fixture.open(80);
        fixture.now += 999;
        fixture.carry(record, 1_000_000);
        fixture.now += 1;
        fixture.carry(record, 0);
        assertThat(record.isOffloaded()).isFalse();
        fixture.carry(record, 1);
        assertThat(record.isOffloaded()).isTrue();
    }

    @Test
    void baselineTakesTheFirstSampleAndSamplePlusTheSecond() {
        use("baseline", 10);
        assertThat(sampled(1).isOffloaded()).isTrue();
        use("sample-plus", 1_000);
        assertThat(sampled(1).isOffloaded()).isFalse();
        assertThat(sampled(2).isOffloaded()).isTrue();
    }

    @Test
    void samplePlusOffloadsAtTheRateThatTheTableSustains() {
        use("sample-plus", 120);
        for (int i = 0; i < 4_000; i++) {
            fixture.now += 10;
            fixture.end(sampled(2), 0);
        }
        assertThat(fixture.installs / 4_000.0)
                .as("60 entries / (3 s * 100 a second)")
                .isCloseTo(0.2, within(0.02));
    }

    @Test
    void firstPacketAndAdaptiveActOnAPredictionThatComesTrue() {
        for (String policy : new String[] {"first-packet", "adaptive"}) {
            use(policy, 1_000);
            busyTraffic(5_000, port -> port == 3 ? 1_000_000 : 500);

            assertThat(fixture.open(3).isOffloaded()).as(policy).isTrue();
            assertThat(fixture.open(4).isOffloaded()).as(policy).isFalse();
        }
    }

    @Test
    void adaptiveDistrustsAPredictionThatMostlyFailsAndGoesBySize() {
        use("adaptive", 1_000);
        busyTraffic(5_000, port -> port == 3 && random.nextInt(3) == 0 ? 1_000_000 : 500 + random.nextInt(5_000));
        ConnectionRecord record = fixture.open(3);

        assertThat(learner.predictsElephant(record)).isTrue();
        assertThat(record.isOffloaded()).isFalse();
        fixture.carry(record, 200_000);
        assertThat(record.isOffloaded()).isTrue();
    }

    @Test
    void fromAColdStartAdaptiveOffloadsAllButSmallConnections() {
        use("adaptive", 8);
        ConnectionRecord record = fixture.open(80);
        fixture.carry(record, 3_000);
        assertThat(record.isOffloaded()).isFalse();
        fixture.carry(record, 1);
        assertThat(record.isOffloaded()).isTrue();
    }

    @Test
    void adaptiveKeepsToItsShareOfABusyNetworkWhateverTheSizes() {
        for (int scale : new int[] {100, 2_000}) {
            use("adaptive", 1_000);
            busyTraffic(100_000, port -> (int) (scale / (random.nextDouble() + 1e-5)));
            assertThat(fixture.installs).isBetween(2_500, 3_000);
        }
    }

    @Test
    void adaptiveTakesEveryLargeConnectionEvenIfAllAreLarge() {
        use("adaptive", 1_000);
        busyTraffic(2_000, port -> 200_000);
        assertThat(fixture.installs).isEqualTo(2_000);
    }

    private void use(String policy, int budget) {
        fixture = new OffloaderFixture(
                Map.of("policy", policy, "tableBudget", Integer.toString(budget)),
                settings -> OffloadPolicies.create(settings, learner));
    }

    private ConnectionRecord sampled(int times) {
        ConnectionRecord record = fixture.open(80);
        for (int i = 0; i < times; i++) {
            fixture.offloader.sampled(record, 1_500, 50, fixture.now);
            fixture.settle();
        }
        return record;
    }

    /** A thousand connections a second, to ten ports in turn. */
    private void busyTraffic(int connections, IntUnaryOperator sizeByPort) {
        for (int i = 0; i < connections; i++) {
            fixture.now++;
            ConnectionRecord record = fixture.open(i % 10);
            fixture.carry(record, sizeByPort.applyAsInt(i % 10));
            learner.learn(fixture.end(record, 0));
        }
    }
}
