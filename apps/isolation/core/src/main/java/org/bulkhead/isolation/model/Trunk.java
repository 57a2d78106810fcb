package org.bulkhead.isolation.model;

import org.onosproject.net.ConnectPoint;

/** A link between two switches that isolation has accepted. */
public final class Trunk {
    public final ConnectPoint one;
    public final ConnectPoint other;
    public final long since;

    public Trunk(ConnectPoint one, ConnectPoint other, long since) {
        this.one = one;
        this.other = other;
        this.since = since;
    }
}
