package org.bulkhead.dosguard.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdPlanTest {

    private static ThresholdPlan plan(String rate, String attackRate, String requested, String value) {
        return new ThresholdPlan(UserInput.of(
                Map.of("hosts", "100", "rate", rate, "attackRate", attackRate, "window", "5", requested, value)));
    }

    private static JsonNode answer(String rate, String requested, String value) {
        return Json.tree(plan(rate, "10", requested, value).solve());
    }

    @Test
    void givesTheFiguresOfTheThesissExample() {
        JsonNode answer = answer("1", "threshold", "20");
        assertThat(answer.get("expectedMax").asDouble()).isCloseTo(11.41, within(0.005));
        assertThat(answer.get("falsePositive").asDouble()).isCloseTo(3.45e-5, within(0.005e-5));
        assertThat(answer.get("falseNegative").asDouble()).isCloseTo(4.79e-7, within(0.005e-7));
    }

    @Test
    void namesExactlyTheThresholdsThatMeetAnError() {
        JsonNode range = answer("1", "error", "1e-4").get("thresholds");
        ThresholdPlan plan = plan("1", "10", "error", "1e-4");
        int lowest = range.get("lowest").asInt();
        int highest = range.get("highest").asInt();

        assertThat(1e-4).isBetween(plan.falsePositive(lowest), plan.falsePositive(lowest - 1));
        assertThat(1e-4).isBetween(plan.falseNegative(highest), plan.falseNegative(highest + 1));
        assertThat(answer("9", "error", "1e-4").get("thresholds").isNull()).isTrue();
    }

    @Test
    void copesWithLargeRates() {
        // 2.51 is the mean of the largest of 100 standard normal values.
        assertThat(plan("200000", "1", "threshold", "1").expectedMax()).isCloseTo(1e6 + 2.51 * 1000, within(10.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "NaN", "1,5", "1e99", "fast"})
    void refusesARateThatIsNone(String rate) {
        assertThatThrownBy(() -> answer(rate, "threshold", "20"))
                .isInstanceOf(ApiException.class)
                .hasMessageStartingWith("rate: ");
    }

    @Test
    void theRealDetectorAgreesWithTheFormulas() {
        // A threshold at which both errors are common enough to measure. The bounds are four standard errors.
        ThresholdPlan plan = plan("1", "3", "threshold", "13");
        JsonNode measured = Json.tree(PlanSimulation.run(plan, 3000, 1));

        assertThat(measured.get("expectedMax").asDouble()).isCloseTo(plan.expectedMax(), within(0.1));
        assertThat(measured.get("falsePositive").asDouble()).isCloseTo(plan.falsePositive(13), within(0.03));
        assertThat(measured.get("falseNegative").asDouble()).isCloseTo(plan.falseNegative(13), within(0.033));
    }
}
