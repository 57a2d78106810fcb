package org.bulkhead.isolation.web;

import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.FrameObservation;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.runtime.api.Timestamp;

/** An observation in a reply. For frames, the protocol is their type, and the two ends are MAC addresses. */
@RequiredArgsConstructor
public final class ObservationView {
    @ApiModelProperty(allowableValues = "connection,stream,join,discovery,frames")
    public final String kind;

    public final String protocol;
    public final String source;
    public final String destination;
    public final Integer port;
    public final boolean answered;
    public final long count;

    @Timestamp
    public final long first;

    @Timestamp
    public final long last;

    public static List<ObservationView> all(IsolationService isolation) {
        return Stream.concat(
                        isolation.observations().stream().map(ObservationView::of),
                        isolation.frameObservations().stream().map(ObservationView::of))
                .collect(Collectors.toList());
    }

    private static ObservationView of(Observation seen) {
        TupleView key = TupleView.of(seen.connection);
        boolean join = seen.kind == Observation.Kind.JOIN;
        String protocol = !join ? key.protocol.toString() : key.destination.isIp4() ? "igmp" : "mld";
        return new ObservationView(
                seen.kind.toString(),
                protocol,
                key.source.toString(),
                key.destination.toString(),
                join ? null : key.port,
                seen.answered,
                seen.count,
                seen.first,
                seen.last);
    }

    private static ObservationView of(FrameObservation seen) {
        return new ObservationView(
                "frames",
                seen.type.toString(),
                Addresses.format(seen.source),
                Addresses.format(seen.destination),
                null,
                true,
                seen.count,
                seen.first,
                seen.last);
    }
}
