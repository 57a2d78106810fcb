package org.bulkhead.isolation.api;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** A device with no user that waits for an operator's confirmation. Until then it gives no access. */
@RequiredArgsConstructor
public final class DeviceCandidate {
    public enum Origin {
        CSV,
        DHCP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final MacAddress mac;
    public final String name;
    /** The name as its file has it, which may be in any script. */
    public final String description;

    public final String type;
    public final Origin origin;
    /** Those that a file reserves for it. */
    public final List<IpAddress> addresses;
    /** From the file, or else where the device is now. It cannot be confirmed without one. */
    public final Optional<ConnectPoint> attachment;

    public final VlanId vlan;

    public DeviceCandidate at(Station station) {
        return new DeviceCandidate(
                mac, name, description, type, origin, addresses, Optional.of(station.port), station.vlan);
    }
}
