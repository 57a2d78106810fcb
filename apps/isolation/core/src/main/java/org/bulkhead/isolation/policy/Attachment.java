package org.bulkhead.isolation.policy;

import java.util.Optional;
import org.bulkhead.isolation.model.Station;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** Where the policy says that something is plugged in. Without a MAC address, any device there will do. */
public final class Attachment {
    public final ConnectPoint port;
    public final VlanId vlan;
    public final Optional<MacAddress> mac;

    Attachment(ConnectPoint port, VlanId vlan, Optional<MacAddress> mac) {
        this.port = port;
        this.vlan = vlan;
        this.mac = mac;
    }

    public boolean admits(Station station) {
        return port.equals(station.port)
                && vlan.equals(station.vlan)
                && mac.orElse(station.mac).equals(station.mac);
    }

    /** The station that is there, with the broadcast address for a MAC that the policy leaves open. */
    public Station station() {
        return new Station(port, vlan, mac.orElse(MacAddress.BROADCAST));
    }

    boolean agreesWith(Attachment other) {
        return port.equals(other.port)
                && vlan.equals(other.vlan)
                && (mac.isEmpty() || other.mac.isEmpty() || mac.equals(other.mac));
    }
}
