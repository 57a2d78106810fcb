package org.bulkhead.onoscompat.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PollBackoffTest {
    private final PollBackoff backoff = new PollBackoff(0);

    @Test
    void pollsBecomeRareWithLargeTables() {
        assertThat(backoff.needsRarePolls(false, 9_999, 1_000)).isFalse();
        assertThat(backoff.needsRarePolls(false, 10_000, 2_000)).isTrue();
    }

    @Test
    void pollsStayRareUntilTheTablesHaveBeenSmallForFiveMinutes() {
        assertThat(backoff.needsRarePolls(true, 2_000, 900_000)).isTrue();
        assertThat(backoff.needsRarePolls(true, 1_999, 1_199_999)).isTrue();
        assertThat(backoff.needsRarePolls(true, 1_999, 1_200_000)).isFalse();
    }
}
