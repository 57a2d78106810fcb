package org.bulkhead.fwoffload.learn;

import org.bulkhead.common.packet.Connection;

/** A first packet, and how much its connection carried in the end. */
final class Example {
    final Connection connection;
    final int firstPacketBytes;
    final long bytes;

    Example(Connection connection, int firstPacketBytes, long bytes) {
        this.connection = connection;
        this.firstPacketBytes = firstPacketBytes;
        this.bytes = bytes;
    }
}
