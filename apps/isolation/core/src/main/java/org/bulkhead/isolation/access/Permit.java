package org.bulkhead.isolation.access;

import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.net.api.FiveTuple;

/** Says that this device may use this service, in this way, until then. It says nothing of flows. */
@RequiredArgsConstructor
public final class Permit {
    /** From the client to the service. */
    public final FiveTuple connection;
    /** The devices at the two ends. For an address behind a router, that is the router. */
    public final Binding client;

    public final Binding server;
    /** The service, the grant or rule behind the permit, its end, and the inspection that it needs. */
    public final Decision decision;
    /** Whether it covers every client port. */
    public final boolean proactive;

    public final Optional<String> qosClass;
    /** Which of its packets the controller must read. */
    public final Tap tap;
    /**
     * The stations of the router by which it leaves the client's network and enters the server's, or none. One that cannot be used now has the broadcast address.
     */
    public final List<Station> gateways;

    public enum Tap {
        NONE,
        REPLIES,
        BOTH_WAYS
    }

    /** For one of the connections that this permit covers. */
    public Permit forConnection(FiveTuple one) {
        return new Permit(one, client, server, decision, proactive, qosClass, tap, gateways);
    }
}
