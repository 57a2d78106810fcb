package org.bulkhead.sizing.plan;

import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.sizing.api.Allocation;
import org.bulkhead.sizing.api.ServiceChain;
import org.bulkhead.southbound.api.FunctionPool;

/** The instances of one chain as they are at one moment, and how to bring them to an allocation. */
@RequiredArgsConstructor
final class ChainInstances {
    private final StoredChain stored;
    private final InstanceTable instances;
    private final Optional<FunctionPool> pool;
    private final Map<String, FunctionPool.PoolInstance> firewalls;
    private final long now;

    static ChainInstances of(StoredChain stored, InstanceTable instances, Optional<FunctionPool> pool, long now) {
        boolean pooled = stored.chain.functions.stream().anyMatch(function -> function.firewallPool);
        return new ChainInstances(
                stored,
                instances,
                pool,
                pool.filter(any -> pooled).map(FunctionPool::members).orElse(Map.of()),
                now);
    }

    /** Empty while an instance in use is silent or has no quota. The least quota of a function's instances counts. */
    Optional<List<Allocation>> allocation() {
        List<Allocation> allocation = new ArrayList<>();
        for (ServiceChain.ChainFunction function : stored.chain.functions) {
            List<String> active = active(function);
            int least = active.stream()
                    .mapToInt(name -> instances
                            .find(name, now)
                            .flatMap(found -> found.cpuPercent)
                            .orElse(0))
                    .min()
                    .orElse(0);
            allocation.add(new Allocation(active.size(), least));
        }
        return Optional.of(allocation).filter(all -> all.stream().allMatch(each -> each.cpuPercent > 0));
    }

    /** The least and the most instances that each function can have now. A pool whose firewalls are all overloaded must grow. */
    List<Range<Integer>> counts() {
        return stored.chain.functions.stream()
                .map(function -> {
                    int most = usable(function).size();
                    if (most == 0) {
                        throw ApiException.conflict(
                                "no firewall of " + function.instances + " is alive and in fwoffload's pool");
                    }
                    int least = function.firewallPool
                            ? Math.max(
                                    function.minInstances,
                                    isOverloaded(function) ? active(function).size() + 1 : 0)
                            : most;
                    return Range.closed(Math.min(least, most), most);
                })
                .collect(Collectors.toList());
    }

    boolean isOverloaded() {
        return stored.chain.functions.stream().anyMatch(this::isOverloaded);
    }

    /** Drains and puts back firewalls, and returns the chain with its new quotas. */
    StoredChain bringTo(List<Allocation> allocation) {
        Map<String, Integer> quotas = new HashMap<>(stored.quotas);
        Set<String> drained = new HashSet<>(stored.drained);
        for (int index = 0; index < allocation.size(); index++) {
            ServiceChain.ChainFunction function = stored.chain.functions.get(index);
            List<String> usable = usable(function);
            for (int rank = 0; rank < usable.size(); rank++) {
                boolean kept = rank < allocation.get(index).instances;
                String agent = InstanceTable.agentOf(usable.get(rank));
                if (kept) {
                    quotas.put(usable.get(rank), allocation.get(index).cpuPercent);
                }
                // A drained firewall keeps its quota, since it keeps its connections.
                if (function.firewallPool && firewalls.get(agent).drained == kept) {
                    pool.orElseThrow().setDrained(agent, !kept);
                }
                if (kept) {
                    drained.remove(agent);
                } else {
                    drained.add(agent);
                }
            }
        }
        return stored.withQuotas(Map.copyOf(quotas)).withDrained(Set.copyOf(drained));
    }

    void putBackAll() {
        stored.drained.stream()
                .filter(firewalls::containsKey)
                .forEach(firewall -> pool.orElseThrow().setDrained(firewall, false));
    }

    private boolean isOverloaded(ServiceChain.ChainFunction function) {
        return function.firewallPool
                && !active(function).isEmpty()
                && active(function).stream().allMatch(name -> firewallOf(name).overloaded);
    }

    private List<String> active(ServiceChain.ChainFunction function) {
        return usable(function).stream()
                .filter(name -> !function.firewallPool || !firewallOf(name).drained)
                .collect(Collectors.toList());
    }

    /** Those in use come first, so that they are the last to be drained. */
    private List<String> usable(ServiceChain.ChainFunction function) {
        return !function.firewallPool
                ? function.instances
                : function.instances.stream()
                        .filter(name -> firewallOf(name) != null && firewallOf(name).alive)
                        .filter(name ->
                                !firewallOf(name).drained || stored.drained.contains(InstanceTable.agentOf(name)))
                        .sorted(Comparator.comparing(name -> firewallOf(name).drained))
                        .collect(Collectors.toList());
    }

    private FunctionPool.PoolInstance firewallOf(String instance) {
        return firewalls.get(InstanceTable.agentOf(instance));
    }
}
