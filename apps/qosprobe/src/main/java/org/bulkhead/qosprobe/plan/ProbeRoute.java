package org.bulkhead.qosprobe.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;

/** The way from the source to the sink, with the one hop that is under test. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class ProbeRoute {
    public final ProbeHost source;
    public final ProbeHost sink;
    public final List<Hop> hops;
    public final Hop tested;

    /** One switch, entered at {@code in} and left at {@code out} on the way to the sink. */
    @RequiredArgsConstructor(access = AccessLevel.PACKAGE)
    public static final class Hop {
        public final ConnectPoint in;
        public final ConnectPoint out;
    }

    /** The route over these links, unless it does not leave a switch at {@code port}. */
    public static Optional<ProbeRoute> over(ProbeHost source, List<Link> links, ProbeHost sink, ConnectPoint port) {
        List<Hop> hops = new ArrayList<>();
        ConnectPoint in = source.port;
        for (Link link : links) {
            hops.add(new Hop(in, link.src()));
            in = link.dst();
        }
        hops.add(new Hop(in, sink.port));
        return hops.stream()
                .filter(hop -> hop.out.equals(port))
                .findAny()
                .map(hop -> new ProbeRoute(source, sink, List.copyOf(hops), hop));
    }

    public DeviceId device() {
        return tested.out.deviceId();
    }

    public Set<ConnectPoint> ports() {
        return hops.stream().flatMap(hop -> Stream.of(hop.in, hop.out)).collect(Collectors.toSet());
    }

    public Set<DeviceId> devices() {
        return hops.stream().map(hop -> hop.out.deviceId()).collect(Collectors.toSet());
    }
}
