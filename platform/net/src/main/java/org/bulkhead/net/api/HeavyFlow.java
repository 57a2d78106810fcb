package org.bulkhead.net.api;

import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** One direction of the traffic between the host at a switch's port and another address. The port tells tenants apart. */
@RequiredArgsConstructor
public final class HeavyFlow {
    public final ConnectPoint port;
    public final IpAddress peer;
    public final long bytesPerSecond;
}
