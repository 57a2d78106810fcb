package org.bulkhead.fwoffload.api;

import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** The firewall that a device uses. */
@RequiredArgsConstructor
public final class FirewallAssignment {
    public final IpAddress address;
    public final String firewall;
    public final int connections;
}
