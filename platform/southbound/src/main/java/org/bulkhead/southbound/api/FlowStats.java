package org.bulkhead.southbound.api;

import lombok.RequiredArgsConstructor;

/** A flow's counters, as its switch reports them. */
@RequiredArgsConstructor
public final class FlowStats {
    private static final int APP_SHIFT = 48;

    public final long cookie;
    public final int table;
    public final long packets;
    public final long bytes;
    /** Until the switch removes the flow by itself. */
    public final long secondsLeft;
    /** The id of the app that owns a flow, which ONOS puts at the top of its cookie. */
    public static short appOf(long cookie) {
        return (short) (cookie >>> APP_SHIFT);
    }
}
