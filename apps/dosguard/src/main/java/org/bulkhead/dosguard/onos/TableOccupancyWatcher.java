package org.bulkhead.dosguard.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.SwitchListener;
import org.bulkhead.southbound.api.SwitchTables;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRuleService;

/** Notices tables that are nearly full, by their configured size or by the size at which they refused a rule. */
@RequiredArgsConstructor
public final class TableOccupancyWatcher implements SwitchListener {
    private static final double CROWDED = 0.75;
    /** No switch is this small, so such a refusal is about something else, such as one kind of match. */
    private static final int LEAST_SIZE = 500;

    private final FlowRuleService flows;
    private final SwitchTables tables;
    private final Set<DeviceId> refused = ConcurrentHashMap.newKeySet();
    private final Map<DeviceId, Integer> proven = new HashMap<>();

    @Override
    public void flowRejected(DeviceId device, long cookie, boolean tableFull) {
        if (tableFull) {
            refused.add(device);
        }
    }

    /** The size of the smallest table that is nearly full, or 0. */
    int smallestCrowded(int configuredSize) {
        int smallest = 0;
        for (DeviceId device : tables.switches()) {
            boolean full = refused.remove(device);
            if (configuredSize == 0 && !full && !proven.containsKey(device)) {
                continue;
            }
            int rules = flows.getFlowRuleCount(device);
            if (full && rules >= LEAST_SIZE) {
                proven.put(device, rules);
            } else if (rules > proven.getOrDefault(device, rules) / CROWDED) {
                proven.remove(device);
            }
            int size = configuredSize > 0 ? configuredSize : proven.getOrDefault(device, 0);
            if (size > 0 && rules >= CROWDED * size && (smallest == 0 || size < smallest)) {
                smallest = size;
            }
        }
        return smallest;
    }
}
