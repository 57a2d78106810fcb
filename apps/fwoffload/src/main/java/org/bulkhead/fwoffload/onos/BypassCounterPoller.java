package org.bulkhead.fwoffload.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.FlowDump;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.SwitchListener;
import org.bulkhead.southbound.api.SwitchTables;
import org.onosproject.net.DeviceId;

/**
 * Reads rules' counters from the switches themselves, because ONOS polls only every 5 s and drops a rule's final
 * counts.
 *
 * <p>It asks for whole tables. ONOS takes a rule that is missing from any reply for lost, and logs a warning for each
 * reply to an aggregate request.
 */
@RequiredArgsConstructor
final class BypassCounterPoller implements SwitchListener {
    private static final long POLL_MILLIS = 500;
    /** A large table is read less often, so that no switch is asked for more entries a second than this. */
    private static final long ENTRIES_A_SECOND = 2_000;
    /** An unanswered request is not followed by another until then. */
    private static final long TIMEOUT_MILLIS = 5_000;

    private final SwitchTables tables;
    private final TrackerLoop loop;
    private final Map<DeviceId, Long> due = new ConcurrentHashMap<>();
    /** Every connection's end is a FLOW_REMOVED, so those of switches that count no bypass are not passed on. */
    private final Map<DeviceId, Long> pollingUntil = new ConcurrentHashMap<>();

    /** Call ten times a second for each switch that counts a bypass. */
    void poll(DeviceId device, long now) {
        pollingUntil.put(device, now + TIMEOUT_MILLIS);
        if (now >= due.getOrDefault(device, now)) {
            due.put(device, now + TIMEOUT_MILLIS);
            tables.requestFlows(device);
        }
    }

    @Override
    public void flowRemoved(DeviceId device, FlowStats last) {
        if (isPolled(device)) {
            loop.post((tracker, now) -> tracker.ruleRemoved(device, last, now));
        }
    }

    @Override
    public void flowsReported(DeviceId device, FlowDump dump) {
        if (isPolled(device)) {
            Map<Long, FlowStats> table = new HashMap<>();
            dump.stats().forEach(flow -> table.put(flow.cookie, flow));
            due.put(device, loop.now() + Math.max(POLL_MILLIS, table.size() * 1_000L / ENTRIES_A_SECOND));
            loop.post((tracker, now) -> tracker.polled(device, table, now));
        }
    }

    private boolean isPolled(DeviceId device) {
        return loop.now() <= pollingUntil.getOrDefault(device, 0L);
    }
}
