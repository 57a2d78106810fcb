package org.bulkhead.fwoffload.learn;

import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;

/** A first packet, and how much its connection carried in the end. */
@RequiredArgsConstructor
final class TrainingExample {
    final FiveTuple connection;
    final int firstPacketBytes;
    final long bytes;
}
