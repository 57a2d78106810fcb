package org.bulkhead.southbound.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class BatchPacerTest {
    private static final long START = 1_800_000_000_000L;

    private final BatchPacer pace = new BatchPacer();

    @Test
    void threeHundredConnectionsASecondNeverWait() {
        for (long now = START; now < START + 10_000; now += 3) {
            assertThat(pace.millisToWait(now)).isZero();
            pace.sent(3, now);
        }
    }

    @Test
    void aBurstGoesAtOnceButAFloodGetsAThousandBatchesASecond() {
        int batches = 0;
        for (long now = START; now < START + 10_000; now++) {
            for (; pace.millisToWait(now) == 0; batches += 10) {
                pace.sent(10, now);
            }
            assertThat(batches).isCloseTo((int) (BatchPacer.BURST_MILLIS + now - START), within(10));
        }
    }

    @Test
    void manySwitchesDoNotMakeTheWaitLonger() {
        pace.sent(5_000, START);

        assertThat(pace.millisToWait(START)).isEqualTo(BatchPacer.LONGEST_WAIT_MILLIS);
    }

    @Test
    void aClockThatIsPutBackHoldsNothingUp() {
        pace.sent(5_000, START);

        assertThat(pace.millisToWait(START - 3_600_000)).isZero();
    }
}
