package org.bulkhead.qosprobe.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class EstimateTest {
    @Test
    void theIntervalIsStudents() {
        Estimate estimate = new Estimate(1, 2, 3, 4, 5);

        // t is 2.776 for four degrees of freedom, and the standard error is the root of a half.
        assertThat(estimate.mean).isEqualTo(3);
        assertThat(estimate.high - 3).isCloseTo(1.963, within(0.001));
        assertThat(3 - estimate.low).isCloseTo(1.963, within(0.001));
    }

    @Test
    void whatNeverHappenedIsCountedAndNotAveraged() {
        Estimate estimate = new Estimate(2, Double.NaN);

        assertThat(estimate.mean).isEqualTo(2);
        assertThat(estimate.missing).isEqualTo(1);
        assertThat(estimate.high).isNaN();
        assertThat(estimate.against(0, 10)).isEqualTo(Estimate.Place.UNSURE);
    }

    @Test
    void aSideCountsIfAllTrialsOrTheIntervalAreOnIt() {
        assertThat(new Estimate(1, 9).against(0, 10)).isEqualTo(Estimate.Place.WITHIN);
        assertThat(new Estimate(5, 5, 5, 5, 5, 5, 5, 11).against(0, 10)).isEqualTo(Estimate.Place.WITHIN);
        assertThat(new Estimate(11, 90).against(0, 10)).isEqualTo(Estimate.Place.OUTSIDE);
        assertThat(new Estimate(5, 11).against(0, 10)).isEqualTo(Estimate.Place.UNSURE);
        assertThat(new Estimate().against(0, 10)).isEqualTo(Estimate.Place.UNSURE);
    }
}
