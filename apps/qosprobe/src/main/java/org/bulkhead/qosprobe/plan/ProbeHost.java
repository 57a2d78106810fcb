package org.bulkhead.qosprobe.plan;

import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Where an agent's host is plugged in, and under which addresses. */
@RequiredArgsConstructor
public final class ProbeHost {
    public final IpAddress address;
    public final MacAddress mac;
    public final ConnectPoint port;
}
