package org.bulkhead.onoscompat.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RateThresholdTest {
    private static final long START = 1_800_000_000_000L;

    private final RateThreshold strain = new RateThreshold(100);

    @Test
    void theRateItselfIsNoStrainEvenInBursts() {
        for (long now = START; now < START + 60_000; now += 500) {
            strain.add(50, now);
            assertThat(strain.isHigh(now)).isFalse();
        }
    }

    @Test
    void aboveTheRateItStaysHighWithoutABreak() {
        for (long now = START; now < START + 60_000; now += 100) {
            assertThat(strain.isHigh(now)).isEqualTo(now > START + 500);
            strain.add(20, now);
        }
    }

    @Test
    void itIsOverHalfASecondAfterAnyLoad() {
        strain.add(1_000_000, START);

        assertThat(strain.isHigh(START + 499)).isTrue();
        assertThat(strain.isHigh(START + 500)).isFalse();
    }

    @Test
    void aClockThatIsPutBackIsNoStrain() {
        strain.add(1, START);

        assertThat(strain.isHigh(START - 3_600_000)).isFalse();
    }
}
