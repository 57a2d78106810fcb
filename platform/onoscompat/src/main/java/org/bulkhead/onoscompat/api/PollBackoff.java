package org.bulkhead.onoscompat.api;

/** Decides when the tables are too large for ONOS to read them every few seconds. */
final class PollBackoff {
    /** Reading 30,000 rules stalls new connections, so this leaves room to grow between two checks. */
    static final int MANY_RULES = 10_000;

    static final int FEW_RULES = 2_000;
    /** ONOS ends up with two timers if the interval is shortened while it has paused its polls for a burst. */
    static final long QUIET_MILLIS = 300_000;

    private long lastBusy;

    PollBackoff(long now) {
        lastBusy = now;
    }

    /** Takes whether polls are rare now, and the rules of all switches. */
    boolean needsRarePolls(boolean rare, int rules, long now) {
        if (rules >= FEW_RULES) {
            lastBusy = now;
        }
        return rare ? now - lastBusy < QUIET_MILLIS : rules >= MANY_RULES;
    }
}
