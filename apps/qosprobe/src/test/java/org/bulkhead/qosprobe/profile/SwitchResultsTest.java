package org.bulkhead.qosprobe.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.bulkhead.qosprobe.ProbeFixtures;
import org.bulkhead.qosprobe.api.MetricSummary;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.SwitchModel;
import org.bulkhead.southbound.api.SwitchProfile;
import org.junit.jupiter.api.Test;

class SwitchResultsTest {
    private static final Optional<SwitchModel> SAME = Optional.of(ProbeFixtures.MAKE);
    private static final SwitchModel UPGRADED = new SwitchModel("Acme", "S1", "2.0");

    private final SwitchResults passed =
            SwitchResults.of(ProbeFixtures.run(1, "guarantee", 1, ProbeFinding.AS_PROMISED));

    @Test
    void aFailureOnAnyPortMakesTheSwitchUnfitUntilThatPortPasses() {
        SwitchResults failed = passed.with(ProbeFixtures.run(2, "guarantee", 2, ProbeFinding.WRONG_SHARES))
                .with(ProbeFixtures.run(3, "guarantee", 1, ProbeFinding.AS_PROMISED));

        assertThat(fitness(passed)).isEqualTo(SwitchProfile.Fitness.FIT);
        assertThat(failed.conclusion(SAME).reason)
                .isEqualTo("it failed the guarantee experiment in run 2 (wrong-shares)");
        assertThat(fitness(failed)).isEqualTo(SwitchProfile.Fitness.UNFIT);
        assertThat(fitness(failed.with(ProbeFixtures.run(4, "guarantee", 2, ProbeFinding.AS_PROMISED))))
                .isEqualTo(SwitchProfile.Fitness.FIT);
    }

    @Test
    void anInconclusiveRunNeitherPassesNorDisplaces() {
        ProbeRun lost = ProbeFixtures.run(2, "guarantee", 1, ProbeFinding.AGENT_LOST);

        assertThat(fitness(SwitchResults.of(lost))).isEqualTo(SwitchProfile.Fitness.UNKNOWN);
        assertThat(passed.with(lost).runIds()).containsExactly(1L);
    }

    @Test
    void priorityCountsOnlyWithoutAGuaranteeAndAMeterOnlyAgainst() {
        ProbeRun priority = ProbeFixtures.run(2, "priority", 1, ProbeFinding.WRONG_SHARES);

        assertThat(fitness(SwitchResults.of(priority))).isEqualTo(SwitchProfile.Fitness.UNFIT);
        assertThat(fitness(passed.with(priority))).isEqualTo(SwitchProfile.Fitness.FIT);
        assertThat(fitness(SwitchResults.of(ProbeFixtures.run(2, "meter", 1, ProbeFinding.AS_PROMISED))))
                .isEqualTo(SwitchProfile.Fitness.UNKNOWN);
        assertThat(fitness(passed.with(ProbeFixtures.run(2, "meter", 1, ProbeFinding.INACCURATE))))
                .isEqualTo(SwitchProfile.Fitness.UNFIT);
    }

    @Test
    void otherFirmwareVoidsEverything() {
        ProbeRun table = ProbeFixtures.run(2, "table-capacity", 1, ProbeFinding.TOO_SMALL).toBuilder()
                .metrics(Map.of(
                        "rulesHeld",
                        new MetricSummary("", "", Optional.of(750), Optional.empty(), Optional.empty(), 1, 0)))
                .build();
        SwitchResults profile = passed.with(table);
        assertThat(profile.conclusion(SAME).tableCapacity).hasValue(750);
        assertThat(profile.conclusion(SAME).queueSelection).contains(SwitchProfile.QueueSelection.DSCP);

        SwitchProfile stale = profile.conclusion(Optional.of(UPGRADED));

        assertThat(stale.fitness).isEqualTo(SwitchProfile.Fitness.UNKNOWN);
        assertThat(stale.tableCapacity).isEmpty();
        assertThat(stale.queueSelection).isEmpty();
        assertThat(profile.with(ProbeFixtures.run(3, "meter", 1, ProbeFinding.AS_PROMISED).toBuilder()
                                .make(UPGRADED)
                                .build())
                        .runIds())
                .containsExactly(3L);
    }

    @Test
    void tcpAndTlsAreKeptSideBySide() {
        ProbeRun overTcp = ProbeFixtures.run(1, "packet-in-delay", 1, ProbeFinding.AS_PROMISED);
        ProbeRun overTls = ProbeFixtures.run(2, "packet-in-delay", 1, ProbeFinding.AS_PROMISED).toBuilder()
                .channel("tls")
                .build();

        assertThat(SwitchResults.of(overTcp).with(overTls).runIds()).containsExactly(2L, 1L);
    }

    @Test
    void aCrowdedProfileKeepsItsFailure() {
        SwitchResults profile = SwitchResults.of(ProbeFixtures.run(0, "flood", 1, ProbeFinding.WRONG_SHARES));
        for (int port = 1; port <= 150; port++) {
            profile = profile.with(ProbeFixtures.run(port, "guarantee", port, ProbeFinding.AS_PROMISED));
        }

        assertThat(profile.runIds()).hasSize(100).contains(0L);
    }

    private static SwitchProfile.Fitness fitness(SwitchResults profile) {
        return profile.conclusion(SAME).fitness;
    }
}
