package org.bulkhead.isolation.model;

import java.util.Objects;
import org.bulkhead.common.json.Addresses;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** A sender as a switch sees it: a port, a VLAN and a MAC address. Only the port is beyond the sender's choosing. */
public final class Station {
    public final ConnectPoint port;
    public final VlanId vlan;
    public final MacAddress mac;

    public Station(ConnectPoint port, VlanId vlan, MacAddress mac) {
        this.port = port;
        this.vlan = vlan;
        this.mac = mac;
    }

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
