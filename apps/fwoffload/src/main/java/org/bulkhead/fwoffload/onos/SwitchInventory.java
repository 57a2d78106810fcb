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
import org.bulkhead.fwoffload.pool.LivePorts;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;

/** What ONOS and qosprobe know of the switches. All of it is answered from memory. */
@RequiredArgsConstructor
public final class SwitchInventory implements TopologyListener {
    private final DeviceService devices;
    /** Gives null while qosprobe is not running. */
    private final Supplier<SwitchProfileService> profiles;

    private final LivePorts ports = new LivePorts();

    @Override
    public void switchChanged(DeviceId device, boolean connected) {
        if (!connected) {
            ports.switchLost(device, System.currentTimeMillis());
        }
    }

    @Override
    public void portChanged(ConnectPoint port, boolean up) {
        ports.setPort(port, up);
    }

    Set<Firewall> plugged(FirewallWiring wiring) {
        return wiring.firewalls.stream()
                .filter(firewall -> ports.isPlugged(firewall, System.currentTimeMillis()))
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
}
