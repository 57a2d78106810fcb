package org.bulkhead.telemetry.sensor;

import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.HeavyFlow;
import org.bulkhead.telemetry.merge.SensorPoint;

/** The flows on switches' ports that were heavy in two intervals in a row, until they have not been so for three. */
public final class HeavyFlowTable {
    private static final int MAX_FLOWS = 40_000;
    private static final int IDLE_INTERVALS = 3;

    @RequiredArgsConstructor
    private static final class Sighting {
        final HeavyFlow flow;
        final long interval;
        final long ends;
        final boolean lasting;
    }

    private final Map<List<Object>, Sighting> sightings = CacheBuilder.newBuilder()
            .maximumSize(MAX_FLOWS)
            .<List<Object>, Sighting>build()
            .asMap();

    /** A task numbers its intervals one after another. */
    void add(List<FlowRecord> flows, long interval, int seconds, long now) {
        for (FlowRecord record : flows) {
            SensorPoint point = (SensorPoint) record.observationPoint;
            if (point.port == null) {
                continue;
            }
            HeavyFlow flow = new HeavyFlow(
                    point.port, point.egress ? record.source : record.destination, record.bytes / seconds);
            sightings.compute(
                    List.of(
                            point,
                            record.protocol,
                            record.source,
                            record.sourcePort,
                            record.destination,
                            record.destinationPort),
                    (same, last) -> new Sighting(
                            flow,
                            interval,
                            now + IDLE_INTERVALS * 1_000L * seconds,
                            last != null && now < last.ends && (last.lasting || last.interval == interval - 1)));
        }
    }

    public List<HeavyFlow> lasting(long now) {
        sightings.values().removeIf(sighting -> now >= sighting.ends);
        return sightings.values().stream()
                .filter(sighting -> sighting.lasting)
                .map(sighting -> sighting.flow)
                .collect(Collectors.toList());
    }
}
