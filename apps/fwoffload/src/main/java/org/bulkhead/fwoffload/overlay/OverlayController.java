package org.bulkhead.fwoffload.overlay;

import com.google.common.collect.Sets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.fwoffload.api.FlowHint;
import org.bulkhead.fwoffload.api.HintStatus;
import org.bulkhead.fwoffload.api.OverlayFlow;
import org.bulkhead.fwoffload.api.OverlayMap;
import org.bulkhead.fwoffload.dedicated.DedicatedFabric;
import org.bulkhead.fwoffload.dedicated.RuleOwner;
import org.bulkhead.fwoffload.dedicated.StandingRules;
import org.bulkhead.net.api.HeavyFlow;
import org.bulkhead.net.api.SampledFrames;
import org.bulkhead.runtime.api.CachedRecords;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;

/** Keeps the overlay's rules in step with its map, and chooses what is offloaded. */
public final class OverlayController implements RuleOwner {
    /** A pair must be this much faster to take another's entry, so that two alike do not take turns. */
    private static final int MARGIN_FACTOR = 2;
    /** After a hypervisor has connected, its earlier rules are gone within this time. */
    private static final long CLEAN_MILLIS = 10_000;

    private static final long LONGEST_WAIT_MILLIS = 60_000;

    private final DedicatedFabric fabric;
    private final StandingRules standing;
    private final HintTable hints;
    private final RackTables tables;
    private final HeavyPairs heavy = new HeavyPairs();
    /** The hypervisors that may still tag by an earlier run's rules, each with the time at which that ends. */
    private final Map<DeviceId, Long> unclean = new HashMap<>();

    private OverlayIndex index;
    private Map<WorkloadPair, String> notes = Map.of();

    public OverlayController(
            DedicatedFabric fabric,
            OverlayMap stored,
            CachedRecords<HintStatus> records,
            ToIntFunction<DeviceId> budget,
            long now) {
        this.fabric = fabric;
        standing = new StandingRules(fabric.reconciler);
        hints = new HintTable(records);
        tables = new RackTables(fabric, budget);
        index = new OverlayIndex(stored);
        index.hypervisors.keySet().forEach(device -> unclean.put(device, now + LONGEST_WAIT_MILLIS));
    }

    public OverlayMap map() {
        return index.map;
    }

    public void setMap(OverlayMap map, long now) {
        index = new OverlayIndex(map);
        unclean.keySet().retainAll(index.hypervisors.keySet());
        standing.set(new OverlayFlows(fabric, index).standing());
        choose(now);
    }

    public HintStatus hint(FlowHint hint, String application, long now) {
        HintStatus added = hints.add(hint, application, index, now);
        choose(now);
        return added;
    }

    public List<HintStatus> hints() {
        return hints.all();
    }

    public void onSamples(IpAddress sender, SampledFrames samples, long now) {
        heavy.add(sender, samples, index, now);
    }

    public void onHeavyFlows(List<HeavyFlow> flows) {
        heavy.setSensed(flows, index);
    }

    public List<OverlayFlow> flows() {
        return ranked().stream()
                .map(pair -> new OverlayFlow(
                        pair.tenant,
                        pair.workloads,
                        tables.isOffloaded(pair),
                        hints.priorityOf(pair),
                        heavy.bytesPerSecond(pair),
                        notes.getOrDefault(pair, "")))
                .collect(Collectors.toList());
    }

    @Override
    public void onSwitch(DeviceId device, long now) {
        unclean.computeIfPresent(device, (same, until) -> now + CLEAN_MILLIS);
        standing.resend(device);
        standing.set(new OverlayFlows(fabric, index).standing());
    }

    @Override
    public void tick(long now) {
        tables.advance(index.hypervisors.keySet(), now);
    }

    @Override
    public List<String> review(long now) {
        unclean.values().removeIf(until -> now >= until);
        heavy.closeEpoch(now);
        choose(now);
        Set<String> problems = standing.resendRefused();
        Sets.union(index.hypervisors.keySet(), index.racks.keySet())
                .forEach(device -> fabric.problemOf(device).ifPresent(problems::add));
        return problems.stream()
                .map(problem -> "The overlay cannot be kept up to date: " + problem)
                .collect(Collectors.toList());
    }

    @Override
    public boolean needsEarlierRules(DeviceId device, long now) {
        return index.racks.containsKey(device) && !unclean.isEmpty();
    }

    private void choose(long now) {
        hints.expire(index, now);
        OverlayFlows flows = new OverlayFlows(fabric, index);
        Map<WorkloadPair, String> obstacles = new HashMap<>();
        Map<WorkloadPair, TunnelOffload> wanted = new LinkedHashMap<>();
        for (WorkloadPair pair : ranked()) {
            List<OverlayMap.Workload> ends = index.endsOf(pair).orElse(List.of());
            obstacleTo(pair, ends).ifPresentOrElse(obstacle -> obstacles.put(pair, obstacle), () -> {
                OverlayMap.Tenant tenant = index.tenants.get(pair.tenant);
                wanted.put(
                        pair,
                        new TunnelOffload(fabric, flows.onRacks(tenant, ends), flows.onHypervisors(tenant, ends)));
            });
        }
        obstacles.putAll(tables.fill(wanted, now));
        notes = obstacles;
    }

    private Optional<String> obstacleTo(WorkloadPair pair, List<OverlayMap.Workload> ends) {
        if (hints.isShortLived(pair)) {
            return Optional.of("its application expects it to end soon");
        } else if (!unclean.isEmpty()) {
            return Optional.of("the entries from before a restart are being removed");
        } else if (ends.isEmpty()) {
            return Optional.of("it is not between two hypervisors that have a rackPort");
        }
        return ends.stream()
                .map(index::hostOf)
                .flatMap(host -> Stream.of(host.device(), host.rackPort.deviceId()))
                .flatMap(device -> fabric.problemOf(device).stream())
                .findFirst();
    }

    private List<WorkloadPair> ranked() {
        return Stream.concat(heavy.all().stream(), hints.prioritised())
                .distinct()
                .sorted(Comparator.comparingInt(hints::priorityOf)
                        .thenComparingLong(
                                pair -> (heavy.bytesPerSecond(pair) + 1) * (tables.holds(pair) ? MARGIN_FACTOR : 1))
                        .reversed()
                        .thenComparing(WorkloadPair::toString))
                .collect(Collectors.toList());
    }
}
