package org.bulkhead.analyser.fwoffload;

import java.util.BitSet;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/** What one connection really carries, in both directions. Policies learn of it only through reports. */
@RequiredArgsConstructor
abstract class Transfer {
    /** A handshake takes this many packets. */
    static final int HANDSHAKE = 3;

    final FiveTuple connection;
    /** Which of the ideal tables have held it. */
    final BitSet heldByIdeal = new BitSet();
    /** One for each lane. */
    PolicySimulation.Passage[] passages;

    /** Null for what cannot be offloaded: other protocols than TCP and UDP, and fragments, whose ports read as 0. */
    static FiveTuple connection(int protocol, IpAddress source, int sourcePort, IpAddress destination, int port) {
        if (protocol != HeaderConstants.TCP && protocol != HeaderConstants.UDP || sourcePort == 0 && port == 0) {
            return null;
        }
        return new FiveTuple(
                protocol == HeaderConstants.TCP ? Protocol.TCP : Protocol.UDP, source, sourcePort, destination, port);
    }

    /** Up to the present. */
    abstract long packets(long now);

    abstract long bytes(long now);

    /** Until when readings of its counters would only repeat the rate that they show now. */
    long steadyUntil(long now) {
        return now;
    }
}
