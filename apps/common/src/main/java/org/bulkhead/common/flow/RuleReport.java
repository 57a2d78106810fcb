package org.bulkhead.common.flow;

/** What a switch says about one rule that it holds. */
public final class RuleReport {
    public final long cookie;
    public final long packets;
    /** Until the switch removes the rule by itself. */
    public final long secondsLeft;

    public RuleReport(long cookie, long packets, long secondsLeft) {
        this.cookie = cookie;
        this.packets = packets;
        this.secondsLeft = secondsLeft;
    }
}
