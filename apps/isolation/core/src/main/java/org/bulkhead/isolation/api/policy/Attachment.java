package org.bulkhead.isolation.api.policy;

import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Station;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** Where the policy says that something is plugged in. Without a MAC address, any device there will do. */
@RequiredArgsConstructor
public final class Attachment {
    public final ConnectPoint port;
    public final VlanId vlan;
    public final Optional<MacAddress> mac;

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

    static Attachment of(ConnectPoint port, VlanId vlan, MacAddress mac) {
        return new Attachment(port, vlan == null ? VlanId.NONE : vlan, Optional.ofNullable(mac));
    }
}
