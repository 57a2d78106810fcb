package org.bulkhead.fwoffload.overlay;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import com.google.common.hash.Hashing;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.fwoffload.policy.CouponCollector;
import org.bulkhead.net.api.HeavyFlow;
import org.bulkhead.net.api.SampledFrames;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** The pairs that stay heavy, and their rates, from the hypervisors' sensors or their sFlow samples. Only those pairs take memory of their own. */
final class HeavyPairs {
    private static final int MAX_PAIRS = 10_000;
    private static final int MAX_PORTS = 100_000;
    private static final long IDLE_MILLIS = 3_000;
    /** The share of the latest second in a rate. */
    private static final double SMOOTHING = 0.5;

    private static final class Meter {
        long lastHeavy;
        long bytes;
        double rate;
    }

    private final CouponCollector collector = new CouponCollector();
    private final Map<WorkloadPair, Meter> meters = new HashMap<>();
    /** By the sender of the samples, and its index for the interface. */
    private final Cache<List<Object>, ConnectPoint> ports =
            CacheBuilder.newBuilder().maximumSize(MAX_PORTS).build();

    private Map<WorkloadPair, Long> sensed = Map.of();

    /** Both ends of a pair may report it, so the one that saw more counts. */
    void setSensed(List<HeavyFlow> flows, OverlayIndex index) {
        Table<WorkloadPair, ConnectPoint, Long> rates = HashBasedTable.create();
        flows.forEach(flow -> index.pairOf(flow.port, flow.peer)
                .ifPresent(pair -> rates.row(pair).merge(flow.port, flow.bytesPerSecond, Long::sum)));
        sensed = Map.copyOf(Maps.transformValues(rates.rowMap(), ends -> Collections.max(ends.values())));
    }

    void add(IpAddress sender, SampledFrames samples, OverlayIndex index, long now) {
        samples.ports.forEach((number, port) -> ports.put(List.of(sender, number), port));
        for (SampledFrames.SampledFrame frame : samples.frames) {
            Optional.ofNullable(ports.getIfPresent(List.of(sender, frame.inputIndex)))
                    .flatMap(port -> index.pairOf(port, frame.destination))
                    .ifPresent(pair -> count(pair, frame.bytes, now));
        }
    }

    /** Call it once a second. */
    void closeEpoch(long now) {
        meters.values().removeIf(meter -> now - meter.lastHeavy >= IDLE_MILLIS);
        meters.values().forEach(meter -> {
            meter.rate += SMOOTHING * (meter.bytes - meter.rate);
            meter.bytes = 0;
        });
    }

    Set<WorkloadPair> all() {
        return Sets.union(sensed.keySet(), meters.keySet());
    }

    long bytesPerSecond(WorkloadPair pair) {
        return sensed.getOrDefault(pair, meters.containsKey(pair) ? Math.round(meters.get(pair).rate) : 0);
    }

    private void count(WorkloadPair pair, long bytes, long now) {
        // Names such as a1 and b2 give alike hash codes.
        int key = Hashing.murmur3_32().hashUnencodedChars(pair.toString()).asInt();
        if (collector.draw(key, now) && (meters.containsKey(pair) || meters.size() < MAX_PAIRS)) {
            meters.computeIfAbsent(pair, any -> new Meter()).lastHeavy = now;
        }
        Optional.ofNullable(meters.get(pair)).ifPresent(meter -> meter.bytes += bytes);
    }
}
