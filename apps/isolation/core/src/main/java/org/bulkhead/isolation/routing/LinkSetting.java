package org.bulkhead.isolation.routing;

import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;

/** What an operator has said about the link at a port. */
@RequiredArgsConstructor
public final class LinkSetting {
    public final ConnectPoint port;
    public final boolean drained;
    /** 0 to go by its ports. */
    public final long speedKbps;
}
