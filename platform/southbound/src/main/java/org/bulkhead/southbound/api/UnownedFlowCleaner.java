package org.bulkhead.southbound.api;

import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.onoscompat.api.OnosSetting;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRuleService;

/**
 * Deletes the flows that ONOS does not know, such as those added by hand. ONOS does that itself until it is told to
 * {@linkplain OnosSetting#KEEP_UNKNOWN_RULES keep unknown rules}.
 */
@RequiredArgsConstructor
public final class UnownedFlowCleaner implements SwitchListener {
    private final ComponentConfigService config;
    /** For a switch, tells the cookies of the flows that are to stay. */
    private final Function<DeviceId, LongPredicate> owned;

    private final Map<DeviceId, FlowDump> dumps = new ConcurrentHashMap<>();

    /** Keeps the flows in ONOS's store, and those of the one app that takes its own over after a restart. */
    public static UnownedFlowCleaner onSingleNode(
            ComponentConfigService config, FlowRuleService flows, ApplicationId adopter) {
        return new UnownedFlowCleaner(config, device -> {
            Set<Long> stored = Streams.stream(flows.getFlowEntries(device))
                    .map(entry -> entry.id().value())
                    .collect(Collectors.toSet());
            return cookie -> FlowStats.appOf(cookie) == adopter.id() || stored.contains(cookie);
        });
    }

    /** Keeps the flows of all apps, because a new master's store may lack some. */
    public static UnownedFlowCleaner onCluster(ComponentConfigService config, CoreService core) {
        return new UnownedFlowCleaner(config, device -> {
            Map<Short, Boolean> known = new HashMap<>();
            return cookie -> known.computeIfAbsent(FlowStats.appOf(cookie), app -> core.getAppId(app) != null);
        });
    }

    @Override
    public void flowsReported(DeviceId device, FlowDump dump) {
        dumps.put(device, dump);
    }

    /** Checks the tables that were reported since the last call. It may wait for storage. */
    public void sweep() {
        boolean responsible = !dumps.isEmpty() && OnosSetting.KEEP_UNKNOWN_RULES.isApplied(config);
        for (DeviceId device : dumps.keySet()) {
            FlowDump dump = dumps.remove(device);
            if (responsible) {
                dump.delete(owned.apply(device).negate());
            }
        }
    }
}
