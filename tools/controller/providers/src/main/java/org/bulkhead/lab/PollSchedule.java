package org.bulkhead.lab;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Decides, second by second, when to ask one switch for its flow statistics. Like stock ONOS it
 * stops asking during a burst of rule changes, which stalls counters, idle expiry and RULE_ADDED.
 */
final class PollSchedule {
    static final int PERIOD_SECONDS = 5;
    static final int REPLY_TIMEOUT_SECONDS = 30;

    private static final int BURST_SECONDS = 2;
    private static final int CALM_SECONDS = 15;
    private static final int HISTORY_SECONDS = 60;
    private static final double LOWEST_LIMIT = 50;
    private static final double HIGHEST_LIMIT = 500;

    /** Messages sent in each past second, newest first. */
    private final Deque<Integer> history = new ArrayDeque<>();

    private int sentThisSecond;
    private int secondsUntilPoll = 1;
    private int secondsAwaitingReply;
    private boolean paused;

    /** Counts flow-mods and barriers. */
    synchronized void sent(int messages) {
        sentThisSecond += messages;
    }

    synchronized void replied() {
        secondsAwaitingReply = 0;
    }

    /** Ends the current second, and says whether to poll now. */
    synchronized boolean tick(int periodSeconds) {
        history.addFirst(sentThisSecond);
        sentThisSecond = 0;
        if (history.size() > HISTORY_SECONDS) {
            history.removeLast();
        }
        secondsAwaitingReply = Math.max(0, secondsAwaitingReply - 1);

        double usual = rate(HISTORY_SECONDS);
        boolean burst = rate(BURST_SECONDS) > Math.max(LOWEST_LIMIT, Math.min(2 * usual, HIGHEST_LIMIT));
        boolean calm = rate(CALM_SECONDS) < usual;
        paused = burst || (paused && !calm);
        if (paused) {
            secondsUntilPoll = periodSeconds;
            return false;
        }
        secondsUntilPoll = Math.min(secondsUntilPoll, periodSeconds) - 1;
        if (secondsUntilPoll > 0) {
            return false;
        }
        secondsUntilPoll = periodSeconds;
        if (secondsAwaitingReply > 0) {
            return false;
        }
        secondsAwaitingReply = REPLY_TIMEOUT_SECONDS;
        return true;
    }

    private double rate(int seconds) {
        return history.stream()
                .limit(seconds)
                .mapToInt(Integer::intValue)
                .average()
                .orElse(0);
    }
}
