package org.bulkhead.fwoffload.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.live.Reading;
import org.bulkhead.southbound.api.FlowDump;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.SwitchListener;
import org.bulkhead.southbound.api.SwitchTables;
import org.onosproject.net.DeviceId;

/**
 * Reads rules' counters from the switches themselves, because ONOS polls only every 5 s and drops a rule's final counts.
 *
 * <p>It asks for whole tables. ONOS takes a rule that is missing from any reply for lost, and logs a warning for each
 * reply to an aggregate request.
 */
@RequiredArgsConstructor
final class Counters implements SwitchListener {
    private static final long POLL_MILLIS = 500;
    /** A large table is read less often, so that no switch is asked for more entries a second than this. */
    private static final long ENTRIES_A_SECOND = 2_000;
    /** An unanswered request is not followed by another until then. */
    private static final long PATIENCE_MILLIS = 5_000;

    private final SwitchTables channels;
    private final Engine engine;
    private final Map<DeviceId, Long> due = new ConcurrentHashMap<>();
    /** Every connection's end is a FLOW_REMOVED, so those of switches that count no bypass are not passed on. */
    private final Map<DeviceId, Long> wantedUntil = new ConcurrentHashMap<>();

    /** Call ten times a second for each switch that counts a bypass. */
    void poll(DeviceId device, long now) {
        wantedUntil.put(device, now + PATIENCE_MILLIS);
        if (now >= due.getOrDefault(device, now)) {
            due.put(device, now + PATIENCE_MILLIS);
            channels.requestFlows(device);
        }
    }

    @Override
    public void flowRemoved(DeviceId device, FlowStats last) {
        if (isWanted(device)) {
            engine.post((tracker, now) ->
                    tracker.ruleRemoved(device, last.cookie, new Reading(last.packets, last.bytes), now));
        }
    }

    @Override
    public void flowsReported(DeviceId device, FlowDump dump) {
        if (isWanted(device)) {
            Map<Long, Reading> table = new HashMap<>();
            dump.stats().forEach(flow -> table.put(flow.cookie, new Reading(flow.packets, flow.bytes)));
            due.put(device, engine.now() + Math.max(POLL_MILLIS, table.size() * 1_000L / ENTRIES_A_SECOND));
            engine.post((tracker, now) -> tracker.polled(device, table, now));
        }
    }

    private boolean isWanted(DeviceId device) {
        return engine.now() <= wantedUntil.getOrDefault(device, 0L);
    }
}
