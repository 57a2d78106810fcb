package org.bulkhead.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PollScheduleTest {
    private final PollSchedule schedule = new PollSchedule();
    private int period = PollSchedule.PERIOD_SECONDS;

    @Test
    void pollsAtOnceAndThenEveryFiveSeconds() {
        assertThat(pollsDuring(12, 0)).containsExactly(1, 6, 11);
    }

    @Test
    void aShorterPeriodDoesNotWaitForTheLongerToEnd() {
        period = 3600;
        assertThat(pollsDuring(100, 0)).containsExactly(1);
        period = 5;
        assertThat(pollsDuring(12, 0)).containsExactly(5, 10);
    }

    @Test
    void fiftyMessagesASecondAreNeverABurst() {
        pollsDuring(60, 0);
        assertThat(pollsDuring(20, 50)).hasSize(4);
    }

    @Test
    void aBurstPausesPollingUntilFifteenCalmSecondsHavePassed() {
        pollsDuring(60, 0);
        assertThat(pollsDuring(2, 200)).isEmpty();
        assertThat(pollsDuring(25, 0)).containsExactly(19, 24);
    }

    @Test
    void aSteadyLoadIsNoBurst() {
        assertThat(pollsDuring(100, 400)).hasSize(20);
    }

    @Test
    void overFiveHundredMessagesASecondPausePollingHoweverSteady() {
        assertThat(pollsDuring(100, 501)).isEmpty();
    }

    @Test
    void anUnansweredPollIsRepeatedOnlyAfterThirtySeconds() {
        assertThat(IntStream.rangeClosed(1, 40).filter(second -> schedule.tick(period)))
                .containsExactly(1, 31);
    }

    /** The seconds, counted from 1, at which a switch that always answers is polled. */
    private List<Integer> pollsDuring(int seconds, int messagesPerSecond) {
        List<Integer> polls = new ArrayList<>();
        for (int second = 1; second <= seconds; second++) {
            schedule.sent(messagesPerSecond);
            if (schedule.tick(period)) {
                polls.add(second);
                schedule.replied();
            }
        }
        return polls;
    }
}
