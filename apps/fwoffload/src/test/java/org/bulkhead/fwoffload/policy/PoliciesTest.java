package org.bulkhead.fwoffload.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.bulkhead.fwoffload.learn.Learner;
import org.bulkhead.fwoffload.table.Bench;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.Settings;
import org.junit.jupiter.api.Test;

class PoliciesTest {
    private final Learner learner = new Learner(Settings.DEFAULTS, Runnable::run, model -> {});
    private final Random random = new Random(1);
    private Bench bench;

    @Test
    void bytesWaitsForItsThreshold() {
        use("bytes", 10);
        ConnectionRecord record = bench.open(80);
        bench.carry(record, 10_000);
        assertThat(record.isOffloaded()).isFalse();
        bench.carry(record, 1);
        assertThat(record.isOffloaded()).isTrue();
    }

    @Test
    void durationWaitsForTrafficAfterItsThreshold() {
        use("duration", 10);
        ConnectionRecord record = bench.open(80);
        bench.now += 999;
        bench.carry(record, 1_000_000);
        bench.now += 1;
        bench.carry(record, 0);
        assertThat(record.isOffloaded()).isFalse();
        bench.carry(record, 1);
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
            bench.now += 10;
            bench.end(sampled(2), 0);
        }
        assertThat(bench.installs / 4_000.0)
                .as("60 entries / (3 s * 100 a second)")
                .isCloseTo(0.2, within(0.02));
    }

    @Test
    void firstPacketAndAdaptiveActOnAPredictionThatComesTrue() {
        for (String policy : new String[] {"first-packet", "adaptive"}) {
            use(policy, 1_000);
            rush(5_000, port -> port == 3 ? 1_000_000 : 500);

            assertThat(bench.open(3).isOffloaded()).as(policy).isTrue();
            assertThat(bench.open(4).isOffloaded()).as(policy).isFalse();
        }
    }

    @Test
    void adaptiveDistrustsAPredictionThatMostlyFailsAndGoesBySize() {
        use("adaptive", 1_000);
        rush(5_000, port -> port == 3 && random.nextInt(3) == 0 ? 1_000_000 : 500 + random.nextInt(5_000));
        ConnectionRecord record = bench.open(3);

        assertThat(learner.predictsElephant(record)).isTrue();
        assertThat(record.isOffloaded()).isFalse();
        bench.carry(record, 200_000);
        assertThat(record.isOffloaded()).isTrue();
    }

    @Test
    void fromAColdStartAdaptiveSparesOnlySmallConnections() {
        use("adaptive", 8);
        ConnectionRecord record = bench.open(80);
        bench.carry(record, 3_000);
        assertThat(record.isOffloaded()).isFalse();
        bench.carry(record, 1);
        assertThat(record.isOffloaded()).isTrue();
    }

    @Test
    void adaptiveKeepsToItsShareOfABusyNetworkWhateverTheSizes() {
        for (int scale : new int[] {100, 2_000}) {
            use("adaptive", 1_000);
            rush(100_000, port -> (int) (scale / (random.nextDouble() + 1e-5)));
            assertThat(bench.installs).isBetween(2_500, 3_000);
        }
    }

    @Test
    void adaptiveTakesEveryLargeConnectionEvenIfAllAreLarge() {
        use("adaptive", 1_000);
        rush(2_000, port -> 200_000);
        assertThat(bench.installs).isEqualTo(2_000);
    }

    private void use(String policy, int budget) {
        bench = new Bench(
                Map.of("policy", policy, "tableBudget", Integer.toString(budget)),
                settings -> Policies.create(settings, learner));
    }

    private ConnectionRecord sampled(int times) {
        ConnectionRecord record = bench.open(80);
        for (int i = 0; i < times; i++) {
            bench.offloader.sampled(record, 1_500, 50, bench.now);
            bench.settle();
        }
        return record;
    }

    /** A thousand connections a second, to ten ports in turn. */
    private void rush(int connections, IntUnaryOperator sizeByPort) {
        for (int i = 0; i < connections; i++) {
            bench.now++;
            ConnectionRecord record = bench.open(i % 10);
            bench.carry(record, sizeByPort.applyAsInt(i % 10));
            learner.learn(bench.end(record, 0));
        }
    }
}
