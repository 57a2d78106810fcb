package org.bulkhead.analyser.fwoffload;

import java.util.BitSet;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;

/** What one connection really carries, in both directions. Policies learn of it only through reports. */
@RequiredArgsConstructor
abstract class Transfer {
    /** A handshake takes this many packets. */
    static final int HANDSHAKE = 3;

    final FiveTuple connection;
    /** Which of the ideal tables have held it. */
    final BitSet heldByIdeal = new BitSet();
    /** One for each simulation. */
    PolicySimulation.SimulatedConnection[] simulated;

    /** Up to the present. */
    abstract long packets(long now);

    abstract long bytes(long now);

    /** Until when readings of its counters would only repeat the rate that they show now. */
    long steadyUntil(long now) {
        return now;
    }
}
