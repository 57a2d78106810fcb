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
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.OffloaderFixture;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElephantLearnerTest {
    private final OffloaderFixture fixture =
            new OffloaderFixture(Map.of(), settings -> (record, signal, space, now) -> false);
    private final List<ElephantModel> stored = new ArrayList<>();
    private final Random random = new Random(1);
    private ElephantLearner learner = new ElephantLearner(OffloadSettings.DEFAULTS, Runnable::run, stored::add);

    @ParameterizedTest
    @ValueSource(strings = {"tree", "forest", "naive-bayes"})
    void findsThePortOfTheElephantsAndKeepsItAcrossARestart(String classifier) throws IOException {
        learner.configure(OffloadSettings.read(Map.of("classifier", classifier)));
        learnFrom(2_000, port -> port == 3);
        assertThat(learner.quality().recall).isEqualTo(1);
        assertThat(learner.quality().precision).isGreaterThan(0.9);

        learner = new ElephantLearner(OffloadSettings.DEFAULTS, Runnable::run, model -> {});
        restore(Json.parse(Json.encode(stored.get(stored.size() - 1)).toString()));
        assertThat(learner.quality().classifier).hasToString(classifier);
        assertThat(predicted()).containsExactly(3);
    }

    @Test
    void findsElephantsByTheFirstPacketsSize() {
        for (int i = 0; i < 1_000; i++) {
            int size = 100 + random.nextInt(1_000);
            learner.learn(fixture.end(fixture.accept(Protocol.UDP, 443, size), size > 900 ? 50_000 : 500));
        }
        assertThat(learner.predictsElephant(fixture.accept(Protocol.UDP, 443, 1_200)))
                .isTrue();
        assertThat(learner.predictsElephant(fixture.accept(Protocol.UDP, 443, 300)))
                .isFalse();
    }

    @Test
    void aRareClassWeighsAsMuchAsTheCommonOne() {
        learnFrom(4_000, port -> port == 3 && random.nextInt(3) == 0);

        assertThat(predicted()).containsExactly(3);
        assertThat(learner.observedProbability(fixture.accept(Protocol.TCP, 3, 60), 10_000))
                .isBetween(0.25, 0.42);
    }

    @Test
    void aModelIsReplacedOnlyByOneThatDoesBetterLater() {
        learnFrom(3_000, port -> port == 3);
        assertThat(learner.quality().trainings).isGreaterThan(3);
        assertThat(stored).hasSize(1);

        learnFrom(6_000, port -> port == 5);
        assertThat(predicted()).contains(5);
    }

    @Test
    void aModelThatOnlyFitsThePastIsNotAdopted() {
        learnFrom(100, port -> port == 3 || port == 4);
        learnFrom(99, port -> port == 5 || port == 6);

        assertThat(learner.quality().trainings).isEqualTo(1);
        assertThat(learner.quality().trained).isFalse();
    }

    @Test
    void learningGoesOnWhileTheBackgroundIsBusy() {
        List<Runnable> waiting = new ArrayList<>();
        learner = new ElephantLearner(OffloadSettings.DEFAULTS, waiting::add, stored::add);
        learnFrom(1_000, port -> port < 3);
        assertThat(waiting).hasSize(1);
        assertThat(predicted()).isEmpty();

        waiting.remove(0).run();
        learnFrom(100, port -> port < 3);
        assertThat(predicted()).containsExactly(0, 1, 2);
    }

    @Test
    void oneClassAloneTrainsNothing() {
        learnFrom(1_000, port -> false);

        assertThat(learner.quality().trainings).isZero();
    }

    @Test
    void opensTheFirstFormatAndRefusesALaterOrBrokenOne() {
        ObjectNode sample = (ObjectNode) Json.read(getClass().getResourceAsStream("model-1.json"), 10_000);
        restore(sample);
        assertThat(predicted()).containsExactly(3);

        assertThatThrownBy(() -> restore(sample.deepCopy().put("format", 2)))
                .hasMessageStartingWith("format: \"2\" is not");
        assertThatThrownBy(() -> restore(sample.deepCopy().without("trees"))).hasMessageStartingWith("weights:");
        assertThatThrownBy(() -> restore(sample.deepCopy().set("trees", Json.tree(List.of(Map.of("term", 8))))))
                .hasMessageStartingWith("trees:");
        assertThat(predicted()).containsExactly(3);
    }

    @Test
    void aModelIsWrittenInTheFirstFormat() {
        JsonNode sample = Json.read(getClass().getResourceAsStream("model-1.json"), 10_000);
        assertThat(Json.encode(UserInput.of(sample).as(ElephantModel.class))).hasToString(sample.toString());
    }

    private void restore(JsonNode model) {
        learner.restore(UserInput.of(model).as(ElephantModel.class));
    }

    private void learnFrom(int connections, IntPredicate isElephant) {
        for (int i = 0; i < connections; i++) {
            int port = i % 10;
            ConnectionRecord record = fixture.accept(Protocol.TCP, port, 60);
            learner.learn(fixture.end(record, isElephant.test(port) ? 20_000 : 10_000));
        }
    }

    private List<Integer> predicted() {
        List<Integer> ports = new ArrayList<>();
        for (int port = 0; port < 10; port++) {
            if (learner.predictsElephant(fixture.accept(Protocol.TCP, port, 60))) {
                ports.add(port);
            }
        }
        return ports;
    }
}
