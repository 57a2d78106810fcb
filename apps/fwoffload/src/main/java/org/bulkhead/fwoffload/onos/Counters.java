package org.bulkhead.fwoffload.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bulkhead.common.onos.Channels;
import org.bulkhead.common.onos.TableWatcher;
import org.bulkhead.fwoffload.live.Reading;
import org.onosproject.net.DeviceId;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;

/**
 * Reads rules' counters from the switches themselves, because ONOS polls only every 5 s and drops a rule's final counts.
 *
 * <p>It asks for whole tables. ONOS takes a rule that is missing from any reply for lost, and logs a warning for each
 * reply to an aggregate request.
 */
final class Counters implements OpenFlowEventListener {
    private static final long POLL_MILLIS = 500;
    /** A large table is read less often, so that no switch is asked for more entries a second than this. */
    private static final long ENTRIES_A_SECOND = 2_000;
    /** An unanswered request is not followed by another until then. */
    private static final long PATIENCE_MILLIS = 5_000;

    private final Channels channels;
    private final Engine engine;
    private final Map<DeviceId, Long> due = new ConcurrentHashMap<>();
    /** Every connection's end is a FLOW_REMOVED, so those of switches that count no bypass are not passed on. */
    private final Map<DeviceId, Long> wantedUntil = new ConcurrentHashMap<>();

    Counters(Channels channels, Engine engine) {
        this.channels = channels;
        this.engine = engine;
    }

    /** Call ten times a second for each switch that counts a bypass. */
    void poll(DeviceId device, long now) {
        wantedUntil.put(device, now + PATIENCE_MILLIS);
        if (now >= due.getOrDefault(device, now)) {
            due.put(device, now + PATIENCE_MILLIS);
            TableWatcher.askForTable(channels, Dpid.dpid(device.uri()));
        }
    }

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        if (!(message instanceof OFFlowStatsReply || message instanceof OFFlowRemoved)) {
            return;
        }
        DeviceId device = DeviceId.deviceId(Dpid.uri(dpid));
        if (engine.now() > wantedUntil.getOrDefault(device, 0L)) {
            return;
        }
        if (message instanceof OFFlowRemoved) {
            OFFlowRemoved gone = (OFFlowRemoved) message;
            Reading last = new Reading(
                    gone.getPacketCount().getValue(), gone.getByteCount().getValue());
            engine.post((tracker, now) ->
                    tracker.ruleRemoved(device, gone.getCookie().getValue(), last, now));
            return;
        }
        Map<Long, Reading> table = new HashMap<>();
        for (OFFlowStatsEntry entry : ((OFFlowStatsReply) message).getEntries()) {
            table.put(
                    entry.getCookie().getValue(),
                    new Reading(
                            entry.getPacketCount().getValue(),
                            entry.getByteCount().getValue()));
        }
        due.put(device, engine.now() + Math.max(POLL_MILLIS, table.size() * 1_000L / ENTRIES_A_SECOND));
        engine.post((tracker, now) -> tracker.polled(device, table, now));
    }
}
