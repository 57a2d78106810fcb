package org.bulkhead.qosprobe.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.bulkhead.qosprobe.Samples;
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.southbound.api.SwitchProfile;
import org.junit.jupiter.api.Test;

class ProfileTest {
    private static final Optional<Make> SAME = Optional.of(Samples.MAKE);
    private static final Make UPGRADED = new Make("Acme", "S1", "2.0");

    private final Profile passed = Profile.of(Samples.run(1, "guarantee", 1, Finding.AS_PROMISED));

    @Test
    void aFailureOnAnyPortMakesTheSwitchUnfitUntilThatPortPasses() {
        Profile failed = passed.with(Samples.run(2, "guarantee", 2, Finding.WRONG_SHARES))
                .with(Samples.run(3, "guarantee", 1, Finding.AS_PROMISED));

        assertThat(fitness(passed)).isEqualTo(SwitchProfile.Fitness.FIT);
        assertThat(failed.conclusion(SAME).reason)
                .isEqualTo("it failed the guarantee experiment in run 2 (wrong-shares)");
        assertThat(fitness(failed)).isEqualTo(SwitchProfile.Fitness.UNFIT);
        assertThat(fitness(failed.with(Samples.run(4, "guarantee", 2, Finding.AS_PROMISED))))
                .isEqualTo(SwitchProfile.Fitness.FIT);
    }

    @Test
    void anInconclusiveRunNeitherPassesNorDisplaces() {
        ObjectNode lost = Samples.run(2, "guarantee", 1, Finding.AGENT_LOST);

        assertThat(fitness(Profile.of(lost))).isEqualTo(SwitchProfile.Fitness.UNKNOWN);
        assertThat(passed.with(lost).runs()).containsExactly(1L);
    }

    @Test
    void priorityCountsOnlyWithoutAGuaranteeAndAMeterOnlyAgainst() {
        ObjectNode priority = Samples.run(2, "priority", 1, Finding.WRONG_SHARES);

        assertThat(fitness(Profile.of(priority))).isEqualTo(SwitchProfile.Fitness.UNFIT);
        assertThat(fitness(passed.with(priority))).isEqualTo(SwitchProfile.Fitness.FIT);
        assertThat(fitness(Profile.of(Samples.run(2, "meter", 1, Finding.AS_PROMISED))))
                .isEqualTo(SwitchProfile.Fitness.UNKNOWN);
        assertThat(fitness(passed.with(Samples.run(2, "meter", 1, Finding.INACCURATE))))
                .isEqualTo(SwitchProfile.Fitness.UNFIT);
    }

    @Test
    void otherFirmwareVoidsEverything() {
        ObjectNode table = Samples.run(2, "table-capacity", 1, Finding.TOO_SMALL)
                .setAll(Samples.json("{'metrics': {'rulesHeld': {'mean': 750}}}"));
        Profile profile = passed.with(table);
        assertThat(profile.conclusion(SAME).tableCapacity).hasValue(750);
        assertThat(profile.conclusion(SAME).queueSelection).contains(SwitchProfile.QueueSelection.DSCP);

        SwitchProfile stale = profile.conclusion(Optional.of(UPGRADED));

        assertThat(stale.fitness).isEqualTo(SwitchProfile.Fitness.UNKNOWN);
        assertThat(stale.tableCapacity).isEmpty();
        assertThat(stale.queueSelection).isEmpty();
        assertThat(profile.with(Samples.run(3, "meter", 1, Finding.AS_PROMISED).set("make", UPGRADED.toJson()))
                        .runs())
                .containsExactly(3L);
    }

    @Test
    void tcpAndTlsAreKeptSideBySide() {
        ObjectNode overTcp = Samples.run(1, "packet-in-delay", 1, Finding.AS_PROMISED);
        ObjectNode overTls =
                Samples.run(2, "packet-in-delay", 1, Finding.AS_PROMISED).put("channel", "tls");

        assertThat(Profile.of(overTcp).with(overTls).runs()).containsExactly(2L, 1L);
    }

    @Test
    void aCrowdedProfileKeepsItsFailure() {
        Profile profile = Profile.of(Samples.run(0, "flood", 1, Finding.WRONG_SHARES));
        for (int port = 1; port <= 150; port++) {
            profile = profile.with(Samples.run(port, "guarantee", port, Finding.AS_PROMISED));
        }

        assertThat(profile.runs()).hasSize(100).contains(0L);
    }

    private static SwitchProfile.Fitness fitness(Profile profile) {
        return profile.conclusion(SAME).fitness;
    }
}
