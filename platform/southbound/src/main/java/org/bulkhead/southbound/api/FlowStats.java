package org.bulkhead.southbound.api;

import lombok.RequiredArgsConstructor;

/** A flow's counters, as its switch reports them. */
@RequiredArgsConstructor
public final class FlowStats {
    /** In the cookie of a flow that sends to the controller, says that it has forwarded the packet too. ONOS leaves this bit 0. */
    public static final long TAP = 1L << 47;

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
