package org.bulkhead.fwoffload.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.bulkhead.fwoffload.sflow.Sample;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.runtime.api.Json;

/** A connection on a live firewall: its record, and what only the live app knows of it. */
final class Tracked {
    /** A point that has been silent for this long may no longer be on the connection's route. */
    private static final long POINT_MILLIS = 5_000;
    /** A firewall reports only changes, so after this long the last rate is out of date. */
    private static final long RATE_MILLIS = 3_000;

    final String firewall;
    final String id;
    final String service;
    ConnectionRecord record;
    /** Its packets have gone past the firewall at some time, so the firewall may have missed its close. */
    boolean bypassed;

    /** The firewall's count once the packets that were under way at a revocation had passed. */
    long settledBytes;

    List<String> route = List.of();
    Long setupMillis;
    /** Isolation's words, if it refused the latest bypass. */
    String refusal;

    private final long started;
    private long earlierPackets;
    private long earlierBytes;
    private int earlierOffloads;
    private final Object[] points = new Object[2];
    private final long[] sampledAt = new long[2];

    Tracked(String firewall, String id, String service, ConnectionRecord record) {
        this.firewall = firewall;
        this.id = id;
        this.service = service;
        this.record = record;
        started = record.started;
    }

    /** It was taken for ended, and is not. The firewall repeats its totals, so only the switches' are kept. */
    void resume(ConnectionRecord next) {
        earlierPackets += record.bypassedPackets();
        earlierBytes += record.bypassedBytes();
        earlierOffloads += record.offloads();
        record = next;
    }

    /** A packet passes several samplers, and the firewall's switch twice. Only one for each direction is believed. */
    boolean believes(Sample sample, long now) {
        int side = sample.connection.equals(record.connection) ? 0 : 1;
        if (now - sampledAt[side] < POINT_MILLIS && !sample.point.equals(points[side])) {
            return false;
        }
        points[side] = sample.point;
        sampledAt[side] = now;
        return true;
    }

    long bytes() {
        return record.bytes() + earlierBytes;
    }

    ObjectNode toJson(long now) {
        boolean open = record.endCause().isEmpty();
        ObjectNode json = Tuples.toJson(record.connection)
                .put("id", firewall + "/" + id)
                .put("service", service)
                .put("firewall", firewall)
                .put("state", !open ? "ended" : record.isOffloaded() ? "offloaded" : "inspected")
                .put("started", Json.time(started))
                .put("ended", open ? null : Json.time(record.ended()))
                .put("endCause", record.endCause().orElse(null))
                .put("firstPacketBytes", record.firstPacketBytes)
                .put("bytes", bytes())
                .put("firewallPackets", record.firewallPackets())
                .put("firewallBytes", record.firewallBytes())
                .put("bypassedPackets", earlierPackets + record.bypassedPackets())
                .put("bypassedBytes", earlierBytes + record.bypassedBytes())
                .put("bytesPerSecond", open && now - record.lastActive() < RATE_MILLIS ? Math.round(record.rate()) : 0)
                .put("samples", record.samples())
                .put("vetoed", record.isVetoed())
                .put("offloads", earlierOffloads + record.offloads())
                .put("setupMillis", setupMillis)
                .put("lastReturn", record.lastReturn().orElse(null))
                .put("refusal", refusal);
        return json.set("switches", Json.strings(record.isOffloaded() ? route : List.of()));
    }
}
