package org.bulkhead.isolation.api;

import java.util.Objects;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** A sender as a switch sees it: a port, a VLAN and a MAC address. Only the port is beyond the sender's choosing. */
@RequiredArgsConstructor
public final class Station {
    public final ConnectPoint port;
    public final VlanId vlan;
    public final MacAddress mac;

    public String macText() {
        return Addresses.format(mac);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Station)) {
            return false;
        }
        Station that = (Station) other;
        return port.equals(that.port) && vlan.equals(that.vlan) && mac.equals(that.mac);
    }

    @Override
    public int hashCode() {
        return Objects.hash(port, vlan, mac);
    }

    @Override
    public String toString() {
        return macText() + " at " + port + (vlan.equals(VlanId.NONE) ? "" : " in VLAN " + vlan);
    }
}
