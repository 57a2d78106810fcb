package org.bulkhead.qosprobe.analysis;

import org.bulkhead.qosprobe.api.ProbeFinding;

/** Queues show what they do only on a port that is full, and whose rate is the one that the promises are made for. */
final class SaturationCheck {
    /** Hardware also counts the preamble, the gap and the checksum, which are under 2% of a full frame. */
    static final double FULL = 0.95;

    private static final double OVERLOAD = 1.2;

    private SaturationCheck() {}

    static void require(double carriedKbps, int bottleneckKbps, double least) {
        if (carriedKbps > (1 + ExpectedShares.TOLERANCE) * bottleneckKbps) {
            throw new TrialAbortedException(
                    ProbeFinding.NO_BOTTLENECK,
                    "The port carried %,.0f kbit/s, so it is no bottleneck of %,d.",
                    carriedKbps,
                    bottleneckKbps);
        }
        if (carriedKbps < least * bottleneckKbps) {
            throw new TrialAbortedException(
                    ProbeFinding.UNSATURATED,
                    "The traffic filled only %,.0f of the bottleneck's %,d kbit/s.",
                    carriedKbps,
                    bottleneckKbps);
        }
    }

    /** A limit is tested only by traffic that is well above it. */
    static void requireOverload(String what, double kbps, int limitKbps) {
        if (kbps < OVERLOAD * limitKbps) {
            throw new TrialAbortedException(
                    ProbeFinding.UNSATURATED,
                    "%s only %,.0f kbit/s, too little to test a limit of %,d.",
                    what,
                    kbps,
                    limitKbps);
        }
    }
}
