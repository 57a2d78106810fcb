package org.bulkhead.isolation.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.bulkhead.southbound.api.SwitchService;
import org.onosproject.net.DeviceId;

/** Tells the engine which switches' drivers have the extensions for tracking and marking. */
@RequiredArgsConstructor
final class ConntrackWatcher {
    private final SwitchService switches;
    private final BooleanSupplier enabled;
    private final EngineLoop loop;
    private final Map<DeviceId, SwitchExtensions> known = new HashMap<>();

    /** It may wait for storage. A switch that is away keeps its tracker, since it may still be forwarding. */
    synchronized void check() {
        Map<DeviceId, SwitchExtensions> before = Map.copyOf(known);
        if (enabled.getAsBoolean()) {
            switches.connected()
                    .forEach(device -> known.computeIfAbsent(
                            device, any -> switches.extensions(device).orElse(null)));
        } else {
            known.clear();
        }
        Map<DeviceId, SwitchExtensions> trackers = Map.copyOf(known);
        if (!trackers.equals(before)) {
            loop.post((engine, now) -> engine.onExtensions(trackers));
        }
    }
}
