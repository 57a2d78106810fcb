package org.bulkhead.isolation.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.LiveConnection;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.runtime.api.Timestamp;

/** A live connection in a reply. */
@RequiredArgsConstructor
public final class ConnectionView {
    @JsonUnwrapped
    public final TupleView tuple;

    @JsonUnwrapped
    public final Decision decision;

    public final String binding;

    @JsonProperty("passage")
    public final PathType pathType;

    @JsonUnwrapped
    public final RouteView route;

    @Timestamp
    public final long started;

    @Timestamp
    public final long lastActive;

    public final long packets;

    public final Optional<String> user;

    public static List<ConnectionView> all(IsolationService isolation) {
        Map<String, Binding> devices = Maps.uniqueIndex(isolation.bindings(), device -> device.id);
        return Lists.transform(
                isolation.connections(),
                live -> of(live, Optional.ofNullable(devices.get(live.binding)).flatMap(Binding::user)));
    }

    static ConnectionView of(LiveConnection live, Optional<String> user) {
        return new ConnectionView(
                TupleView.of(live.connection),
                live.decision,
                live.binding,
                live.pathType,
                RouteView.of(live.route),
                live.started,
                live.lastActive,
                live.packets,
                user);
    }
}
