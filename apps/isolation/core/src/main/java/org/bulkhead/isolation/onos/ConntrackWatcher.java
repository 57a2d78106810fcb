package org.bulkhead.isolation.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.SwitchService;
import org.onosproject.net.DeviceId;

/** Tells the engine which switches are to use the conntrack pipeline. */
@RequiredArgsConstructor
final class ConntrackWatcher {
    private final SwitchService switches;
    private final BooleanSupplier enabled;
    private final EngineLoop loop;
    private final Map<DeviceId, Conntrack> known = new HashMap<>();

    /** It may wait for storage. A switch that is away keeps its tracker, since it may still be forwarding. */
    synchronized void check() {
        Map<DeviceId, Conntrack> before = Map.copyOf(known);
        if (enabled.getAsBoolean()) {
            switches.connected()
                    .forEach(device -> known.computeIfAbsent(
                            device, any -> switches.conntrack(device).orElse(null)));
        } else {
            known.clear();
        }
        Map<DeviceId, Conntrack> trackers = Map.copyOf(known);
        if (!trackers.equals(before)) {
            loop.post((engine, now) -> engine.onTrackers(trackers));
        }
    }
}
