package org.bulkhead.isolation.routing;

import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;

/** A link between two switches that isolation has accepted. */
@RequiredArgsConstructor
public final class AcceptedTrunk {
    public final ConnectPoint one;
    public final ConnectPoint other;
    public final long since;
}
