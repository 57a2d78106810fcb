package org.bulkhead.isolation.flows;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.pipeline.conntrack.ConntrackPipeline;
import org.bulkhead.southbound.api.FlowTable;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.MeterId;

/** Finds the switches that can track connections, by sending each flows that need it. */
@RequiredArgsConstructor
final class TrackingSwitches {
    private final SharedFlowTable flows;
    private Map<DeviceId, SwitchExtensions> candidates = Map.of();
    private Map<DeviceId, MeterId> copyMeters = Map.of();

    @Getter
    private Map<DeviceId, SwitchExtensions> confirmed = Map.of();

    /** Takes the switches whose driver can express tracking, and returns whether those that track have changed. */
    boolean update(Map<DeviceId, SwitchExtensions> offered, Map<DeviceId, MeterId> meters, long now) {
        if (!offered.equals(candidates) || !meters.equals(copyMeters)) {
            for (DeviceId device : Sets.difference(candidates.keySet(), offered.keySet())) {
                flows.remove(device, now);
                flows.remove(copiesOf(device), now);
            }
            offered.forEach((device, tracker) -> {
                flows.set(device, ConntrackPipeline.misses(device, tracker), now);
                flows.set(
                        copiesOf(device),
                        ConntrackPipeline.copies(device, tracker, Optional.ofNullable(meters.get(device))),
                        now);
            });
            candidates = offered;
            copyMeters = meters;
        }
        Map<DeviceId, SwitchExtensions> tracking = Map.copyOf(Maps.filterKeys(candidates, flows::isInstalled));
        boolean changed = !tracking.equals(confirmed);
        confirmed = tracking;
        return changed;
    }

    private static Object copiesOf(DeviceId device) {
        return List.of(device, FlowTable.COPY);
    }
}
