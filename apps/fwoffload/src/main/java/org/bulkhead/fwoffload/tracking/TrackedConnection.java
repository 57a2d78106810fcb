package org.bulkhead.fwoffload.tracking;

import java.util.List;
import java.util.Optional;
import org.bulkhead.fwoffload.api.ConnectionFields;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.InspectedConnection.State;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.net.api.FlowRecord;

/** A connection on a live firewall: its record, and what only the live app knows of it. */
final class TrackedConnection {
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

    /** The flow history has its record, as of its latest end. */
    boolean archived;

    List<String> route = List.of();
    Long setupMillis;
    /** Isolation's reason, if it refused the latest bypass. */
    String refusal;

    private final long started;
    private long earlierPackets;
    private long earlierBytes;
    private int earlierOffloads;
    private final Object[] points = new Object[2];
    private final long[] sampledAt = new long[2];

    TrackedConnection(String firewall, String id, String service, ConnectionRecord record) {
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

    /** A packet passes several samplers, and the firewall's switch twice. Only one point counts for each direction. */
    boolean acceptsSample(FlowRecord sample, long now) {
        int side = sample.connection().orElseThrow().equals(record.connection) ? 0 : 1;
        if (now - sampledAt[side] < POINT_MILLIS && !sample.observationPoint.equals(points[side])) {
            return false;
        }
        points[side] = sample.observationPoint;
        sampledAt[side] = now;
        return true;
    }

    long bytes() {
        return record.bytes() + earlierBytes;
    }

    InspectedConnection snapshot(long now) {
        boolean open = record.endCause().isEmpty();
        return InspectedConnection.builder()
                .connection(new ConnectionFields(record.connection))
                .id(firewall + "/" + id)
                .service(Optional.ofNullable(service))
                .firewall(firewall)
                .state(!open ? State.ENDED : record.isOffloaded() ? State.OFFLOADED : State.INSPECTED)
                .started(started)
                .ended(record.ended())
                .endCause(record.endCause())
                .firstPacketBytes(record.firstPacketBytes)
                .bytes(bytes())
                .firewallPackets(record.firewallPackets())
                .firewallBytes(record.firewallBytes())
                .bypassedPackets(earlierPackets + record.bypassedPackets())
                .bypassedBytes(earlierBytes + record.bypassedBytes())
                .bytesPerSecond(open && now - record.lastActive() < RATE_MILLIS ? Math.round(record.rate()) : 0)
                .samples(record.samples())
                .vetoed(record.isVetoed())
                .offloads(earlierOffloads + record.offloads())
                .setupMillis(Optional.ofNullable(setupMillis))
                .lastReturn(record.lastReturn())
                .refusal(Optional.ofNullable(refusal))
                .switches(record.isOffloaded() ? route : List.of())
                .build();
    }
}
