package org.bulkhead.telemetry.merge;

import java.util.Arrays;
import lombok.AccessLevel;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FlowRecord;
import org.onlab.packet.IpAddress;

/** A flow's protocol and its two ends, in an order that is the same for both directions. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
@EqualsAndHashCode
final class FlowEnds {
    final int protocol;
    /** The end with the higher port, which is more often the client. */
    final IpAddress high;

    final int highPort;
    final IpAddress low;
    final int lowPort;

    static FlowEnds of(FlowRecord record) {
        return isFromHigh(record)
                ? new FlowEnds(
                        record.protocol, record.source, record.sourcePort, record.destination, record.destinationPort)
                : new FlowEnds(
                        record.protocol, record.destination, record.destinationPort, record.source, record.sourcePort);
    }

    static boolean isFromHigh(FlowRecord record) {
        return record.sourcePort == record.destinationPort
                ? Arrays.compare(record.source.toOctets(), record.destination.toOctets()) >= 0
                : record.sourcePort > record.destinationPort;
    }
}
