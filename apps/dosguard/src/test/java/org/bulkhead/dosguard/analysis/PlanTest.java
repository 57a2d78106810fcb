package org.bulkhead.dosguard.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bulkhead.runtime.api.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
    private static ObjectNode answer(String rate, String threshold, String error) {
        return Plan.answer(Plan.question("100", rate, "10", "5", threshold, error));
    }

    @Test
    void givesTheFiguresOfTheThesissExample() {
        JsonNode answer = answer("1", "20", null);
        assertThat(answer.get("expectedMax").asDouble()).isCloseTo(11.41, within(0.005));
        assertThat(answer.get("falsePositive").asDouble()).isCloseTo(3.45e-5, within(0.005e-5));
        assertThat(answer.get("falseNegative").asDouble()).isCloseTo(4.79e-7, within(0.005e-7));
    }

    @Test
    void namesExactlyTheThresholdsThatMeetAnError() {
        JsonNode range = answer("1", null, "1e-4").get("thresholds");
        Plan plan = new Plan(100, 1, 10, 5);
        int lowest = range.get("lowest").asInt();
        int highest = range.get("highest").asInt();

        assertThat(1e-4).isBetween(plan.falsePositive(lowest), plan.falsePositive(lowest - 1));
        assertThat(1e-4).isBetween(plan.falseNegative(highest), plan.falseNegative(highest + 1));
        assertThat(answer("9", null, "1e-4").get("thresholds").isNull()).isTrue();
    }

    @Test
    void copesWithLargeRates() {
        // 2.51 is the mean of the largest of 100 standard normal values.
        assertThat(new Plan(100, 200_000, 1, 5).expectedMax()).isCloseTo(1e6 + 2.51 * 1000, within(10.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "NaN", "1,5", "1e99", "fast"})
    void refusesARateThatIsNone(String rate) {
        assertThatThrownBy(() -> answer(rate, "20", null))
                .isInstanceOf(Problem.class)
                .hasMessageStartingWith("rate: ");
    }

    @Test
    void theRealDetectorAgreesWithTheFormulas() {
        // A threshold at which both errors are common enough to measure. The bounds are four standard errors.
        Plan plan = new Plan(100, 1, 3, 5);
        JsonNode measured = Simulation.run(plan, 13, 3000, 1);

        assertThat(measured.get("expectedMax").asDouble()).isCloseTo(plan.expectedMax(), within(0.1));
        assertThat(measured.get("falsePositive").asDouble()).isCloseTo(plan.falsePositive(13), within(0.03));
        assertThat(measured.get("falseNegative").asDouble()).isCloseTo(plan.falseNegative(13), within(0.033));
    }
}
