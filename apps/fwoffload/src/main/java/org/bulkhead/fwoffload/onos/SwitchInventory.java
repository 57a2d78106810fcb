package org.bulkhead.fwoffload.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.pool.FirewallWiring;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Device;
import org.onosproject.net.Port;
import org.onosproject.net.device.DeviceService;

/** What ONOS and qosprobe know of the switches. All of it is answered from memory. */
@RequiredArgsConstructor
public final class SwitchInventory {
    private final DeviceService devices;
    /** Gives null while qosprobe is not running. */
    private final Supplier<SwitchProfileService> profiles;

    Set<Firewall> plugged(FirewallWiring wiring) {
        return wiring.firewalls.stream()
                .filter(firewall -> isUp(firewall.inside) && isUp(firewall.outside))
                .collect(Collectors.toSet());
    }

    /** Each switch's budget, given its measured capacity. */
    Map<String, Integer> budgets(Function<OptionalInt, Integer> budgetOf) {
        SwitchProfileService known = profiles.get();
        Map<String, Integer> budgets = new HashMap<>();
        for (Device device : devices.getDevices()) {
            OptionalInt capacity = known == null
                    ? OptionalInt.empty()
                    : known.profileOf(device.id())
                            .map(profile -> profile.tableCapacity)
                            .orElse(OptionalInt.empty());
            budgets.put(device.id().toString(), budgetOf.apply(capacity));
        }
        return budgets;
    }

    private boolean isUp(ConnectPoint point) {
        Port port = devices.getPort(point);
        return port != null && port.isEnabled() && devices.isAvailable(point.deviceId());
    }
}
