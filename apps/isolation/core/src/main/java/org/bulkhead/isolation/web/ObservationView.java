package org.bulkhead.isolation.web;

import io.swagger.annotations.ApiModelProperty;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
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

    @ApiModelProperty("Who last signed in on the device that is the source now")
    public final Optional<String> user;

    public static List<ObservationView> all(IsolationService isolation) {
        Map<Object, String> users = new HashMap<>();
        for (Binding device : isolation.bindings()) {
            device.user().ifPresent(user -> {
                users.put(device.station.mac, user);
                device.addresses().forEach(address -> users.put(address, user));
            });
        }
        return Stream.concat(
                        isolation.observations().stream().map(seen -> of(seen, users)),
                        isolation.frameObservations().stream().map(seen -> of(seen, users)))
                .collect(Collectors.toList());
    }

    private static ObservationView of(Observation seen, Map<Object, String> users) {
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
                seen.last,
                Optional.ofNullable(users.get(key.source)));
    }

    private static ObservationView of(FrameObservation seen, Map<Object, String> users) {
        return new ObservationView(
                "frames",
                seen.type.toString(),
                Addresses.format(seen.source),
                Addresses.format(seen.destination),
                null,
                true,
                seen.count,
                seen.first,
                seen.last,
                Optional.ofNullable(users.get(seen.source)));
    }
}
