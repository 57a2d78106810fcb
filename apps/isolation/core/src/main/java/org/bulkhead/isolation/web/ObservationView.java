package org.bulkhead.isolation.web;

import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;

/** An observation in a reply. */
@RequiredArgsConstructor
public final class ObservationView {
    public final Protocol protocol;
    public final IpAddress source;
    public final IpAddress destination;
    public final Integer port;
    public final boolean answered;
    public final long count;

    @Timestamp
    public final long first;

    @Timestamp
    public final long last;

    public static ObservationView of(Observation seen) {
        TupleView key = TupleView.of(seen.connection);
        return new ObservationView(
                key.protocol, key.source, key.destination, key.port, seen.answered, seen.count, seen.first, seen.last);
    }
}
