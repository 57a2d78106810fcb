package org.bulkhead.isolation.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Route;
import org.onosproject.net.DeviceId;

/** A route in a reply. */
@RequiredArgsConstructor
public final class RouteView {
    static final RouteView NONE = new RouteView(Optional.empty(), List.of(), List.of(), Optional.empty());

    @RequiredArgsConstructor
    public static final class HopView {
        @JsonProperty("switch")
        public final DeviceId device;

        public final long in;
        public final long out;
    }

    public final Optional<String> firewall;
    public final List<HopView> path;

    @JsonPropertyDescription("The others that a tracked connection may be on, since its first switch chooses by a hash")
    public final List<List<HopView>> otherPaths;

    public final Optional<String> pathReason;

    static RouteView of(Route route) {
        return new RouteView(
                route.firewall.map(firewall -> firewall.name),
                hopsOf(route),
                Lists.transform(route.others, RouteView::hopsOf),
                Optional.of(route.reason));
    }

    private static List<HopView> hopsOf(Route route) {
        return Lists.transform(
                route.hops,
                hop -> new HopView(
                        hop.device(), hop.in.port().toLong(), hop.out.port().toLong()));
    }
}
