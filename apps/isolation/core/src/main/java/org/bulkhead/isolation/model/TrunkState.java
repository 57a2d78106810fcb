package org.bulkhead.isolation.model;

import org.onosproject.net.ConnectPoint;

/** A link that is accepted, discovered or both. It carries traffic only when it is both. */
public final class TrunkState {
    public final ConnectPoint port;
    public final ConnectPoint peer;
    public final boolean accepted;
    public final boolean discovered;

    public TrunkState(ConnectPoint port, ConnectPoint peer, boolean accepted, boolean discovered) {
        this.port = port;
        this.peer = peer;
        this.accepted = accepted;
        this.discovered = discovered;
    }
}
