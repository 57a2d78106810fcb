package org.bulkhead.fwoffload.overlay;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.dedicated.DedicatedFabric;
import org.bulkhead.fwoffload.table.BypassEntry;
import org.onosproject.net.DeviceId;

/** Gives the racks' table space to the most useful pairs. All others stay on the slow path. */
@RequiredArgsConstructor
final class RackTables {
    /** Its drop, its tunnel's drop and its underlay. */
    private static final int STANDING_RULES = 3;

    private static final long PAUSE_MILLIS = 2_000;

    private final DedicatedFabric fabric;
    private final ToIntFunction<DeviceId> budget;
    private final Map<WorkloadPair, TunnelOffload> offloads = new HashMap<>();
    private final Map<WorkloadPair, Long> paused = new HashMap<>();

    boolean holds(WorkloadPair pair) {
        return offloads.containsKey(pair) && !offloads.get(pair).isEnding();
    }

    boolean isOffloaded(WorkloadPair pair) {
        return offloads.containsKey(pair) && offloads.get(pair).isActive();
    }

    /** Takes the pairs most useful first, and returns why some have no entry. */
    Map<WorkloadPair, String> fill(Map<WorkloadPair, TunnelOffload> ranked, long now) {
        Map<WorkloadPair, String> notes = new HashMap<>();
        Multiset<DeviceId> planned = HashMultiset.create();
        // An entry that is ending still has its space.
        Multiset<DeviceId> used = HashMultiset.create();
        offloads.values().forEach(offload -> used.addAll(offload.racks()));
        Set<WorkloadPair> kept = new HashSet<>();
        paused.values().removeIf(until -> now >= until);
        ranked.forEach((pair, wanted) -> {
            if (paused.containsKey(pair) || !fits(wanted, planned, now)) {
                notes.put(pair, paused.containsKey(pair) ? "a switch has refused it" : "a rack's table is full");
                return;
            }
            planned.addAll(wanted.racks());
            if (!offloads.containsKey(pair) && fits(wanted, used, now)) {
                used.addAll(wanted.racks());
                offloads.put(pair, wanted.start(now));
            }
            if (offloads.containsKey(pair) && offloads.get(pair).hasRulesOf(wanted)) {
                kept.add(pair);
            }
        });
        Maps.filterKeys(offloads, pair -> !kept.contains(pair)).values().forEach(TunnelOffload::end);
        return notes;
    }

    void advance(Set<DeviceId> hypervisors, long now) {
        offloads.forEach((pair, offload) -> {
            offload.advance(hypervisors, now);
            offload.refusal().filter(any -> offload.isGone()).ifPresent(reason -> paused.put(pair, now + PAUSE_MILLIS));
        });
        offloads.values().removeIf(TunnelOffload::isGone);
    }

    private boolean fits(TunnelOffload offload, Multiset<DeviceId> taken, long now) {
        return offload.racks().stream()
                .allMatch(rack -> (taken.count(rack) + 1L) * BypassEntry.RULES
                        <= Math.min(budget.applyAsInt(rack), fabric.reconciler.capacity(rack, now) - STANDING_RULES));
    }
}
