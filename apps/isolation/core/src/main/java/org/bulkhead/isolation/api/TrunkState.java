package org.bulkhead.isolation.api;

import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;

/** A link that is accepted, discovered or both. It carries traffic only when it is both. */
@RequiredArgsConstructor
public final class TrunkState {
    public final ConnectPoint port;
    public final ConnectPoint peer;
    public final boolean accepted;
    public final boolean discovered;
}
