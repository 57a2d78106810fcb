package org.bulkhead.qosprobe.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class MeanEstimateTest {
    @Test
    void theIntervalIsStudents() {
        MeanEstimate estimate = new MeanEstimate(1, 2, 3, 4, 5);

        // t is 2.776 for four degrees of freedom, and the standard error is the root of a half.
        assertThat(estimate.mean).isEqualTo(3);
        assertThat(estimate.high - 3).isCloseTo(1.963, within(0.001));
        assertThat(3 - estimate.low).isCloseTo(1.963, within(0.001));
    }

    @Test
    void whatNeverHappenedIsCountedAndNotAveraged() {
        MeanEstimate estimate = new MeanEstimate(2, Double.NaN);

        assertThat(estimate.mean).isEqualTo(2);
        assertThat(estimate.missing).isEqualTo(1);
        assertThat(estimate.high).isNaN();
        assertThat(estimate.comparedTo(0, 10)).isEqualTo(MeanEstimate.Position.UNSURE);
    }

    @Test
    void aSideCountsIfAllTrialsOrTheIntervalAreOnIt() {
        assertThat(new MeanEstimate(1, 9).comparedTo(0, 10)).isEqualTo(MeanEstimate.Position.WITHIN);
        assertThat(new MeanEstimate(5, 5, 5, 5, 5, 5, 5, 11).comparedTo(0, 10)).isEqualTo(MeanEstimate.Position.WITHIN);
        assertThat(new MeanEstimate(11, 90).comparedTo(0, 10)).isEqualTo(MeanEstimate.Position.OUTSIDE);
        assertThat(new MeanEstimate(5, 11).comparedTo(0, 10)).isEqualTo(MeanEstimate.Position.UNSURE);
        assertThat(new MeanEstimate().comparedTo(0, 10)).isEqualTo(MeanEstimate.Position.UNSURE);
    }
}
