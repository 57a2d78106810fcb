package org.bulkhead.isolation.web;

import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/** A 5-tuple in a reply. A port that does not apply is null. */
@RequiredArgsConstructor
public final class TupleView {
    public final Protocol protocol;
    public final IpAddress source;
    public final Integer sourcePort;
    public final IpAddress destination;
    public final Integer port;

    static TupleView of(FiveTuple tuple) {
        boolean ports = tuple.protocol.hasPorts();
        return new TupleView(
                tuple.protocol,
                tuple.source,
                ports && tuple.sourcePort != FiveTuple.ANY_PORT ? (Integer) tuple.sourcePort : null,
                tuple.destination,
                ports ? (Integer) tuple.destinationPort : null);
    }
}
