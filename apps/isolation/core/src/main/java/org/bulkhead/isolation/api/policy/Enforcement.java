package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.northbound.api.Bounds;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** The devices for which the policy is enforced although their addresses are in audit mode. */
@JsonInclude(Include.NON_EMPTY)
public final class Enforcement {
    @Bounds(max = PolicyDocument.MAX_ITEMS)
    public List<DeviceId> switches = List.of();

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    public List<ConnectPoint> ports = List.of();

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    @JsonPropertyDescription("Of the user who last signed in on a device")
    public List<String> groups = List.of();

    boolean isEmpty() {
        return switches.isEmpty() && ports.isEmpty() && groups.isEmpty();
    }

    boolean covers(Binding device) {
        return switches.contains(device.station.port.deviceId())
                || ports.contains(device.station.port)
                || device.owner
                        .filter(owner -> groups.stream().anyMatch(owner::isIn))
                        .isPresent();
    }
}
