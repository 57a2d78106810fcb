package org.bulkhead.fwoffload.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import org.bulkhead.fwoffload.table.Bench;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LearnerTest {
    private final Bench bench = new Bench(Map.of(), settings -> (record, signal, room, now) -> false);
    private final List<JsonNode> stored = new ArrayList<>();
    private final Random random = new Random(1);
    private Learner learner = new Learner(Settings.DEFAULTS, Runnable::run, stored::add);

    @ParameterizedTest
    @ValueSource(strings = {"tree", "forest", "naive-bayes"})
    void findsThePortOfTheElephantsAndKeepsItAcrossARestart(String classifier) throws IOException {
        learner.configure(Settings.read(Map.of("classifier", classifier)));
        teach(2_000, port -> port == 3);
        assertThat(learner.quality().get("recall").asDouble()).isEqualTo(1);
        assertThat(learner.quality().get("precision").asDouble()).isGreaterThan(0.9);

        learner = new Learner(Settings.DEFAULTS, Runnable::run, model -> {});
        learner.restore(Json.parse(stored.get(stored.size() - 1).toString()));
        assertThat(learner.quality().get("classifier").asText()).isEqualTo(classifier);
        assertThat(predicted()).containsExactly(3);
    }

    @Test
    void findsElephantsByTheFirstPacketsSize() {
        for (int i = 0; i < 1_000; i++) {
            int size = 100 + random.nextInt(1_000);
            learner.learn(bench.end(bench.accept(Protocol.UDP, 443, size), size > 900 ? 50_000 : 500));
        }
        assertThat(learner.predictsElephant(bench.accept(Protocol.UDP, 443, 1_200)))
                .isTrue();
        assertThat(learner.predictsElephant(bench.accept(Protocol.UDP, 443, 300)))
                .isFalse();
    }

    @Test
    void aRareClassWeighsAsMuchAsTheCommonOne() {
        teach(4_000, port -> port == 3 && random.nextInt(3) == 0);

        assertThat(predicted()).containsExactly(3);
        assertThat(learner.provenChance(bench.accept(Protocol.TCP, 3, 60), 10_000))
                .isBetween(0.25, 0.42);
    }

    @Test
    void aModelIsReplacedOnlyByOneThatDoesBetterLater() {
        teach(3_000, port -> port == 3);
        assertThat(learner.quality().get("trainings").asInt()).isGreaterThan(3);
        assertThat(stored).hasSize(1);

        teach(6_000, port -> port == 5);
        assertThat(predicted()).contains(5);
    }

    @Test
    void aModelThatOnlyFitsThePastIsNotAdopted() {
        teach(100, port -> port == 3 || port == 4);
        teach(99, port -> port == 5 || port == 6);

        assertThat(learner.quality().get("trainings").asInt()).isEqualTo(1);
        assertThat(learner.quality().get("trained").asBoolean()).isFalse();
    }

    @Test
    void learningGoesOnWhileTheBackgroundIsBusy() {
        List<Runnable> waiting = new ArrayList<>();
        learner = new Learner(Settings.DEFAULTS, waiting::add, stored::add);
        teach(1_000, port -> port < 3);
        assertThat(waiting).hasSize(1);
        assertThat(predicted()).isEmpty();

        waiting.remove(0).run();
        teach(100, port -> port < 3);
        assertThat(predicted()).containsExactly(0, 1, 2);
    }

    @Test
    void oneClassAloneTrainsNothing() {
        teach(1_000, port -> false);

        assertThat(learner.quality().get("trainings").asInt()).isZero();
    }

    @Test
    void opensTheFirstFormatAndRefusesALaterOrBrokenOne() {
        ObjectNode sample = (ObjectNode) Json.read(getClass().getResourceAsStream("model-1.json"), 10_000);
        learner.restore(sample);
        assertThat(predicted()).containsExactly(3);

        assertThatThrownBy(() -> learner.restore(sample.deepCopy().put("format", 2)))
                .hasMessageStartingWith("format: \"2\" is not");
        assertThatThrownBy(() -> learner.restore(sample.deepCopy().without("trees")))
                .hasMessageStartingWith("weights:");
        assertThat(predicted()).containsExactly(3);
    }

    private void teach(int connections, IntPredicate isElephant) {
        for (int i = 0; i < connections; i++) {
            int port = i % 10;
            ConnectionRecord record = bench.accept(Protocol.TCP, port, 60);
            learner.learn(bench.end(record, isElephant.test(port) ? 20_000 : 10_000));
        }
    }

    private List<Integer> predicted() {
        List<Integer> ports = new ArrayList<>();
        for (int port = 0; port < 10; port++) {
            if (learner.predictsElephant(bench.accept(Protocol.TCP, port, 60))) {
                ports.add(port);
            }
        }
        return ports;
    }
}
