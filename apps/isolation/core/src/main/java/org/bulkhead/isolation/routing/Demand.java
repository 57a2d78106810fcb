package org.bulkhead.isolation.routing;

import java.util.List;
import java.util.Locale;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Route;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Traffic between two switches that can be spread over several paths. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class Demand {
    public enum Kind {
        /** What clients send under tracked permits. */
        REQUESTS,
        /** What their services send. */
        REPLIES,
        /** Both directions of the connections that have flows of their own. */
        CONNECTIONS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final Kind kind;
    public final DeviceId from;
    public final DeviceId to;
    /** The trunks by which it leaves each switch while it is not spread. Empty for connections, which each have their own. */
    public final List<ConnectPoint> usual;

    public static Demand of(Kind kind, Route leg) {
        return new Demand(
                kind,
                leg.from.port.deviceId(),
                leg.to.port.deviceId(),
                kind == Kind.CONNECTIONS ? List.of() : leg.trunks());
    }

    /** Whether the first switch chooses the path, by a select group. */
    public boolean isTracked() {
        return kind != Kind.CONNECTIONS;
    }

    @Override
    public String toString() {
        return kind + " " + from + " " + to + " " + usual;
    }
}
