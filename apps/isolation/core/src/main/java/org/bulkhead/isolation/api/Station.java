package org.bulkhead.isolation.api;

import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** A sender as a switch sees it: a port, a VLAN and a MAC address. Only the port is beyond the sender's choosing. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class Station {
    public final ConnectPoint port;
    public final VlanId vlan;
    public final MacAddress mac;

    public String macText() {
        return Addresses.format(mac);
    }

    @Override
    public String toString() {
        return macText() + " at " + port + (vlan.equals(VlanId.NONE) ? "" : " in VLAN " + vlan);
    }
}
