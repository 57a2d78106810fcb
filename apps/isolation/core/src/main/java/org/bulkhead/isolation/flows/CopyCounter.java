package org.bulkhead.isolation.flows;

import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.FlowStats;
import org.onosproject.net.DeviceId;

/** Counts the copies of first packets that never reached the engine, from the counter of the flow that makes them. */
@RequiredArgsConstructor
public final class CopyCounter {
    private final long cookie;
    private final Map<DeviceId, Counts> bySwitch = new HashMap<>();

    public void onCopy(DeviceId device) {
        of(device).received++;
    }

    /** It errs on the low side, and is exact two polls after an overload has ended. */
    public long missed() {
        return bySwitch.values().stream().mapToLong(counts -> counts.missed).sum();
    }

    /** What a switch has counted for an earlier run is not this one's loss. */
    void adopt(SetMultimap<DeviceId, Long> cookies) {
        cookies.keySet().forEach(device -> of(device).inherited = cookies.containsEntry(device, cookie));
    }

    /** The switch is about to get the flow anew. Its earlier one may have counted more than it reported. */
    void restart(DeviceId device) {
        Counts counts = of(device);
        counts.made = counts.received + counts.missed;
        counts.reported = 0;
    }

    void onReports(DeviceId device, List<FlowStats> reports) {
        reports.stream().filter(report -> report.cookie == cookie).forEach(report -> {
            Counts counts = of(device);
            // Those of the last report have had time to arrive.
            counts.missed = Math.max(counts.missed, counts.made - counts.received);
            boolean comparable = !counts.inherited && report.packets >= counts.reported;
            counts.made = comparable ? counts.made + report.packets - counts.reported : counts.received + counts.missed;
            counts.reported = report.packets;
            counts.inherited = false;
        });
    }

    private Counts of(DeviceId device) {
        return bySwitch.computeIfAbsent(device, any -> new Counts());
    }

    private static final class Counts {
        boolean inherited;
        long reported;
        long made;
        long received;
        long missed;
    }
}
