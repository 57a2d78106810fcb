package org.bulkhead.southbound.api;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import org.bulkhead.onoscompat.api.OnosSetting;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.CoreService;
import org.onosproject.net.DeviceId;

/**
 * Deletes the flows whose cookie names no app of ONOS, such as those added by hand. ONOS does that itself until a cluster
 * tells it to {@linkplain OnosSetting#KEEP_UNKNOWN_RULES keep unknown rules}.
 */
@RequiredArgsConstructor
public final class UnownedFlowCleaner implements SwitchListener {
    private final CoreService core;
    private final ComponentConfigService config;
    private final Map<DeviceId, FlowDump> dumps = new ConcurrentHashMap<>();

    @Override
    public void flowsReported(DeviceId device, FlowDump dump) {
        dumps.put(device, dump);
    }

    /** Looks over the tables that were reported since the last call. It may wait for storage. */
    public void sweep() {
        boolean responsible = OnosSetting.KEEP_UNKNOWN_RULES.isApplied(config);
        Map<Short, Boolean> unknown = new HashMap<>();
        for (DeviceId device : dumps.keySet()) {
            FlowDump dump = dumps.remove(device);
            if (responsible) {
                dump.delete(
                        cookie -> unknown.computeIfAbsent(FlowStats.appOf(cookie), app -> core.getAppId(app) == null));
            }
        }
    }
}
