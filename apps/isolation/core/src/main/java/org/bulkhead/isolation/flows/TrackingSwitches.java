package org.bulkhead.isolation.flows;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.pipeline.conntrack.ConntrackPipeline;
import org.bulkhead.southbound.api.Conntrack;
import org.onosproject.net.DeviceId;

/** Finds the switches that can track connections, by sending each flows that need it. */
@RequiredArgsConstructor
final class TrackingSwitches {
    private final SharedFlowTable flows;
    private final Map<DeviceId, Conntrack> candidates = new HashMap<>();
    private final Map<DeviceId, Conntrack> confirmed = new HashMap<>();

    /** Takes the switches whose driver can express tracking, and returns whether those that track have changed. */
    boolean update(Map<DeviceId, Conntrack> offered, long now) {
        MapDifference<DeviceId, Conntrack> difference = Maps.difference(candidates, offered);
        difference.entriesOnlyOnLeft().keySet().forEach(flows::remove);
        difference
                .entriesOnlyOnRight()
                .forEach((device, tracker) -> flows.set(device, ConntrackPipeline.toController(device, tracker), now));
        candidates.clear();
        candidates.putAll(offered);

        Map<DeviceId, Conntrack> tracking = Maps.filterKeys(candidates, flows::isInstalled);
        if (tracking.equals(confirmed)) {
            return false;
        }
        confirmed.clear();
        confirmed.putAll(tracking);
        return true;
    }

    boolean isEmpty() {
        return confirmed.isEmpty();
    }

    /** Null for a switch that cannot track. */
    Conntrack of(DeviceId device) {
        return confirmed.get(device);
    }
}
