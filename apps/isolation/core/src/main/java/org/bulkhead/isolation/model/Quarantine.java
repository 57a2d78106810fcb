package org.bulkhead.isolation.model;

import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Cuts a device off from everything but DHCP. It follows the MAC address from port to port. */
public final class Quarantine {
    public final MacAddress mac;
    /** The address by which the device was named. */
    public final IpAddress address;

    public final String reason;
    public final String by;
    public final long since;

    public Quarantine(MacAddress mac, IpAddress address, String reason, String by, long since) {
        this.mac = mac;
        this.address = address;
        this.reason = reason;
        this.by = by;
        this.since = since;
    }
}
