package org.bulkhead.isolation.balance;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bulkhead.isolation.forecast.RateMeter;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.SelectGroup;
import org.bulkhead.isolation.routing.Split;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Turns the switches' counters into rates for the optimiser. What a switch reports of a group counts, not what it was sent. */
public final class RouteBalancer {
    public final RouteOptimiser optimiser = new RouteOptimiser(RouteOptimiser.LONGER_PATHS_FROM);

    private final Map<ConnectPoint, RateMeter> trunkMeters = new HashMap<>();
    private final Map<Demand, BucketMeters> bucketMeters = new HashMap<>();

    /** A switch that has not answered has no reading. */
    public RoutingChanges round(RoutingState state, Map<DeviceId, SwitchReading> readings, long now) {
        Map<Demand, double[]> rates = new HashMap<>();
        Map<Split, Boolean> confirmations = new HashMap<>();
        List<Split> splits = new ArrayList<>();
        for (Split split : state.splits) {
            SwitchReading reading = readings.get(split.demand.from);
            if (!split.demand.isTracked() || reading == null) {
                splits.add(split);
                continue;
            }
            Optional<List<Integer>> held =
                    SelectGroup.read(split, reading.groups.getOrDefault(SelectGroup.idOf(split), List.of()));
            splits.add(held.map(split::withBuckets).orElse(split));
            confirmations.put(split, held.isPresent());
            held.flatMap(any -> bucketRates(split, reading)).ifPresent(kbps -> rates.put(split.demand, kbps));
        }
        bucketMeters.keySet().retainAll(Set.copyOf(Lists.transform(splits, split -> split.demand)));
        RoutingChanges changes =
                optimiser.step(state.withSplits(splits), trunkRates(state.trunks, readings), rates, now);
        changes.confirmations.putAll(confirmations);
        return changes;
    }

    /** A switch may restart the counters of a group that it is sent again. */
    public void onWritten(Split split) {
        bucketMeters.remove(split.demand);
    }

    private Map<ConnectPoint, Double> trunkRates(Set<ConnectPoint> trunks, Map<DeviceId, SwitchReading> readings) {
        trunkMeters.keySet().retainAll(trunks);
        Map<ConnectPoint, Double> rates = new HashMap<>();
        for (ConnectPoint trunk : trunks) {
            SwitchReading reading = readings.get(trunk.deviceId());
            if (reading != null && reading.sentBytes.containsKey(trunk.port())) {
                rates.put(
                        trunk,
                        trunkMeters
                                .computeIfAbsent(trunk, any -> new RateMeter())
                                .next(reading.sentBytes.get(trunk.port()), reading.time));
            }
        }
        rates.values().removeIf(kbps -> kbps.isNaN());
        return rates;
    }

    private Optional<double[]> bucketRates(Split split, SwitchReading reading) {
        return Optional.ofNullable(reading.bucketBytes.get(SelectGroup.idOf(split)))
                .filter(bytes -> bytes.size() == Split.BUCKETS)
                .map(bytes -> bucketMeters
                        .computeIfAbsent(split.demand, any -> new BucketMeters())
                        .next(bytes, reading.time))
                .filter(kbps -> DoubleStream.of(kbps).noneMatch(Double::isNaN));
    }

    private static final class BucketMeters {
        private final RateMeter[] meters =
                Stream.generate(RateMeter::new).limit(Split.BUCKETS).toArray(RateMeter[]::new);

        double[] next(List<Long> bytes, long time) {
            return IntStream.range(0, meters.length)
                    .mapToDouble(bucket -> meters[bucket].next(bytes.get(bucket), time))
                    .toArray();
        }
    }
}
