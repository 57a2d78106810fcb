package org.bulkhead.qosprobe.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import org.bulkhead.qosprobe.ProbeFixtures;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentRunnerTest {
    private final SimulatedTestbed sw = new SimulatedTestbed();
    private JsonNode summary;

    @Test
    void aKeptGuaranteePassesWithItsHeadersCounted() {
        assertThat(run("guarantee", "")).isEqualTo(ProbeFinding.AS_PROMISED);

        assertThat(mean("flow1Kbps")).isEqualTo(9_000);
        assertThat(mean("flow2Kbps")).isEqualTo(1_000);
        assertThat(mean("brokenSeconds")).isZero();
        assertThat(mean("jainAfter")).isEqualTo(1);
        // The simulated sink reports one duplicate a second.
        assertThat(mean("flow2DuplicatesAtMove1")).isEqualTo(10);
        assertThat(summary.get("queueSelection"))
                .isEqualTo(ProbeFixtures.json("{'setQueue': 'works', 'dscp': 'ignored', 'used': 'set_queue'}"));
    }

    @Test
    void aSwitchThatRefusesSetQueueIsProbedByDscp() {
        sw.refusesSetQueue = true;
        sw.refusesUnnoticed = true;
        sw.readsDscp = true;

        assertThat(run("guarantee", "")).isEqualTo(ProbeFinding.AS_PROMISED);
        assertThat(summary.get("queueSelection"))
                .isEqualTo(ProbeFixtures.json("{'setQueue': 'refused', 'dscp': 'works', 'used': 'dscp'}"));
    }

    @Test
    void aMissingQueueFailsEvenWhereTheSharesAreThePromisedOnes() {
        sw.readsSetQueue = false;

        assertThat(run("guarantee", "'guaranteedKbps': [5000, 5000]")).isEqualTo(ProbeFinding.IGNORES_QUEUES);
        assertThat(mean("flow1Kbps")).isEqualTo(5_000);
    }

    @ParameterizedTest
    @CsvSource({
        "guarantee, 0.5, WRONG_SHARES",
        "guarantee, 0.885, WRONG_SHARES",
        "guarantee, 0.895, AS_PROMISED",
        "guarantee, 0.905, AS_PROMISED",
        "guarantee, 0.915, WRONG_SHARES",
        "flood, 0.9, AS_PROMISED",
        "flood, 0.5, WRONG_SHARES",
        "priority, 1, AS_PROMISED",
        "priority, 0.9, WRONG_SHARES",
        "inverted-priority, 1, AS_PROMISED",
        "inverted-priority, 0, WRONG_SHARES"
    })
    void eachRateMustBeWithinATenth(String experiment, double share, ProbeFinding finding) {
        sw.favoured = seconds -> share;

        assertThat(run(experiment, "")).isEqualTo(finding);
    }

    @Test
    void aShortDipBreaksAGuaranteeThatHoldsOnAverage() {
        sw.favoured = seconds -> seconds > 38 && seconds < 39.5 ? 1 : 0.9;

        assertThat(run("guarantee", "")).isEqualTo(ProbeFinding.BROKEN_GUARANTEE);
        assertThat(mean("flow2Kbps")).isEqualTo(940);
        assertThat(mean("brokenPercent")).isEqualTo(100);
        assertThat(mean("brokenSeconds")).isEqualTo(1.5);
    }

    @Test
    void aStallOfBothFlowsIsNeitherPassedNorBlamedOnTheSwitch() {
        sw.effort = seconds -> seconds > 38 && seconds < 39 ? 0 : 1;

        assertThat(run("guarantee", "")).isEqualTo(ProbeFinding.DISTURBED);
    }

    @Test
    void theTimeToTheNewShareIsCountedFromTheMove() {
        sw.favoured = seconds -> seconds < 33 ? 0.5 : 0.9;

        assertThat(run("guarantee", "")).isEqualTo(ProbeFinding.AS_PROMISED);
        assertThat(mean("secondsToShare")).isEqualTo(3);
    }

    @Test
    void aFlowThatStaysAwayNeverRecovers() {
        sw.favoured = seconds -> 1;
        sw.effort = seconds -> seconds > 60 ? 0 : 1;

        run("priority", "");

        assertThat(summary.at("/metrics/secondsToRecover/never").asInt()).isEqualTo(3);
    }

    @Test
    void aPortThatIsNotFullGivesNoVerdictAfterTwoRepetitions() {
        sw.effort = seconds -> 0.92;

        assertThat(run("guarantee", "")).isEqualTo(ProbeFinding.UNSATURATED);
        assertThat(summary.get("discarded")).hasSize(2);
    }

    @Test
    void aFasterPortIsNoBottleneck() {
        sw.portKbps = 1_000_000;

        assertThat(run("guarantee", "")).isEqualTo(ProbeFinding.NO_BOTTLENECK);
    }

    @Test
    void aFullTableIsNotTakenForAMissingQueue() {
        sw.capacity = 2;

        assertThat(run("guarantee", "")).isEqualTo(ProbeFinding.RULE_REFUSED);
    }

    @ParameterizedTest
    @CsvSource({"1.05, AS_PROMISED", "1.2, INACCURATE", "0.8, INACCURATE", "0, NO_METERS"})
    void aMeterMustBeWithinATenth(double factor, ProbeFinding finding) {
        sw.meterFactor = factor;

        assertThat(run("meter", "")).isEqualTo(finding);
    }

    @Test
    void aMeterOnASlowerPathIsNotJudged() {
        sw.portKbps = 4_000;

        assertThat(run("meter", "")).isEqualTo(ProbeFinding.UNSATURATED);
    }

    @Test
    void aSwitchThatConfirmsEarlyIsFoundOut() {
        sw.lagMillis = 400;

        assertThat(run("rule-delay", "")).isEqualTo(ProbeFinding.TOO_SLOW);
        assertThat(mean("afterBarrierMillis")).isEqualTo(400);
        assertThat(run("install-rate", "")).isEqualTo(ProbeFinding.AS_PROMISED);
        assertThat(mean("confirmedPerSecond")).isEqualTo(1_000);
        assertThat(mean("rulesPerSecond")).isCloseTo(333, within(3.0));
    }

    @Test
    void thePacketInDelayIsWhatTheControllerAdds() {
        sw.lagMillis = 7;

        assertThat(run("packet-in-delay", "")).isEqualTo(ProbeFinding.AS_PROMISED);
        assertThat(mean("packetInMillis")).isEqualTo(7);
        assertThat(run("packet-in-delay", "'maxMillis': 5")).isEqualTo(ProbeFinding.TOO_SLOW);
    }

    @Test
    void aCapacityCountsOnlyIfTheLastRulesForward() {
        sw.capacity = 1_500;
        sw.refusesUnnoticed = true;
        assertThat(run("table-capacity", "'fillTable': true")).isEqualTo(ProbeFinding.AS_PROMISED);
        assertThat(mean("rulesHeld")).isEqualTo(1_500);
        assertThat(run("table-capacity", "'fillTable': true, 'rules': 1000")).isEqualTo(ProbeFinding.NEVER_FULL);

        sw.working = 1_000;
        assertThat(run("table-capacity", "'fillTable': true")).isEqualTo(ProbeFinding.NOT_FORWARDING);
        assertThat(summary.get("metrics")).isEmpty();
    }

    private ProbeFinding run(String experiment, String settings) {
        ExperimentRunner runner = new ExperimentRunner(ProbeFixtures.request(experiment, settings));
        ProbeVerdict verdict = runner.run(sw, (activity, from, to, seconds) -> {});
        summary = Json.tree(runner.addResults(ProbeRun.builder().build()));
        assertThat(sw.readTable()).as("rules left").isEmpty();
        return verdict.finding;
    }

    private double mean(String metric) {
        return summary.at("/metrics/" + metric + "/mean").asDouble(Double.NaN);
    }
}
