package org.bulkhead.isolation.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Cuts a device off from everything but DHCP and the portal's notice. It follows the MAC address from port to port. */
@RequiredArgsConstructor
public final class Quarantine {
    public final MacAddress mac;
    /** The address by which the device was named. */
    public final IpAddress address;

    public final String reason;
    public final String by;

    @Timestamp
    public final long since;

    /** Who had last signed in on the device. */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    public final Optional<String> user;

    /** Whether the portal shows the reason to the device's user. An operator's is for the audit log alone. */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public final boolean reasonShown;
}
