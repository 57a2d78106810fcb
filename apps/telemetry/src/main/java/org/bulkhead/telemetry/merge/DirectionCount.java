package org.bulkhead.telemetry.merge;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.telemetry.api.AttributedFlow.SourceCheck;
import org.onosproject.net.ConnectPoint;

/**
 * One direction of a flow. Each point has a total of its own, and the largest is the truth, since every point sees some or all of the same packets. Exact counts go before samples.
 */
final class DirectionCount {
    private static final int MAX_POINTS = 24;
    /** More than the points' clocks differ by. */
    private static final long CLOCK_MICROS = 2_000_000;

    /** The first packet, and the flags of all so far. */
    long firstMicros = Long.MAX_VALUE;

    int tcpFlags;
    boolean exact;
    /** Of its source, when that sent the first of what has not been taken. */
    Binding holder;

    ConnectPoint port;
    SourceCheck check = SourceCheck.UNCHECKED;

    private final List<PointTotal> totals = new ArrayList<>(1);
    private boolean passedOn;
    private long packets;
    private long bytes;
    private long countedUntil;
    private long takenPackets;
    private long takenBytes;

    /** Returns whether the count has grown. */
    boolean add(FlowRecord record, FlowOwners owners) {
        boolean sampled = record.samplingRate > 1;
        if (sampled && exact) {
            return false;
        }
        if (!hasNews()) {
            holder = owners.holderOf(record.source).orElse(null);
        }
        if (!sampled && !exact) {
            exact = true;
            totals.clear();
            packets = 0;
            bytes = 0;
            countedUntil = 0;
        }
        firstMicros = Math.min(firstMicros, record.start);
        tcpFlags |= record.tcpFlags;
        if (record.observationPoint instanceof SensorPoint) {
            checkSource((SensorPoint) record.observationPoint, owners);
        }
        PointTotal total = totalAt(record.observationPoint);
        // A point that has missed the past, as after a roam, would otherwise count for nothing until it had caught up.
        if (record.start > countedUntil + CLOCK_MICROS) {
            total.packets = packets;
            total.bytes = bytes;
        }
        total.packets =
                LongMath.saturatedAdd(total.packets, LongMath.saturatedMultiply(record.packets, record.samplingRate));
        total.bytes = LongMath.saturatedAdd(total.bytes, LongMath.saturatedMultiply(record.bytes, record.samplingRate));
        // Segmentation offload gives points different numbers of packets, so both counts come from one point.
        if (total.bytes > bytes || total.bytes == bytes && total.packets > packets) {
            packets = total.packets;
            bytes = total.bytes;
            countedUntil = Math.max(countedUntil, record.start + record.durationMicros);
            return hasNews();
        }
        return false;
    }

    boolean isSeen() {
        return !totals.isEmpty();
    }

    boolean hasNews() {
        return newPackets() > 0 || newBytes() > 0;
    }

    long newPackets() {
        return Math.max(0, packets - takenPackets);
    }

    long newBytes() {
        return Math.max(0, bytes - takenBytes);
    }

    void markTaken() {
        takenPackets = Math.max(takenPackets, packets);
        takenBytes = Math.max(takenBytes, bytes);
    }

    private void checkSource(SensorPoint point, FlowOwners owners) {
        boolean enters = !point.egress && point.port != null && !owners.isTrunk(point.port);
        passedOn |= point.isPastASwitch() || !enters && point.port != null;
        if (enters
                && holder != null
                && holder.station.port.equals(point.port)
                && holder.station.mac.equals(point.sourceMac)) {
            check = SourceCheck.VERIFIED;
            port = point.port;
        } else if (check != SourceCheck.VERIFIED) {
            port = enters && port == null ? point.port : port;
            check = port != null && holder != null && !passedOn ? SourceCheck.FORGED : SourceCheck.UNCHECKED;
        }
    }

    private PointTotal totalAt(Object point) {
        for (PointTotal total : totals) {
            if (total.point.equals(point)) {
                return total;
            }
        }
        if (totals.size() == MAX_POINTS) {
            totals.remove(Collections.min(totals, Comparator.comparingLong(total -> total.bytes)));
        }
        totals.add(new PointTotal(point));
        return Iterables.getLast(totals);
    }

    @RequiredArgsConstructor
    private static final class PointTotal {
        final Object point;
        long packets;
        long bytes;
    }
}
