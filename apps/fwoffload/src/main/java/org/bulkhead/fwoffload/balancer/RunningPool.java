package org.bulkhead.fwoffload.balancer;

import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.fwoffload.api.BackendPool.Backend;
import org.bulkhead.fwoffload.api.BackendReport;
import org.bulkhead.fwoffload.api.BackendStatus;
import org.bulkhead.fwoffload.api.BackendStatus.State;
import org.bulkhead.fwoffload.dedicated.DedicatedFabric;
import org.bulkhead.fwoffload.dedicated.StandingRules;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;

/** Keeps one pool's rules in step with the state of its backends. */
final class RunningPool {
    /** Longer than the two hours between TCP's keep-alives. */
    private static final long LEAVE_MILLIS = 7_500_000;

    final StandingRules rules;
    StoredPool stored;

    private final DedicatedFabric fabric;
    private final Heartbeats heartbeats;
    private final Consumer<AuditEvent> audit;
    private final Map<IpAddress, Long> packets = new HashMap<>();
    private final Map<IpAddress, Long> lastActive = new HashMap<>();
    private Map<Backend, State> states = Map.of();
    private List<Backend> buckets = List.of();

    RunningPool(StoredPool stored, DedicatedFabric fabric, Heartbeats heartbeats, Consumer<AuditEvent> audit) {
        this.stored = stored;
        this.fabric = fabric;
        this.heartbeats = heartbeats;
        this.audit = audit;
        rules = new StandingRules(fabric.reconciler);
    }

    DeviceId device() {
        return stored.pool.uplink.deviceId();
    }

    /** A switch that is away goes on with the rules that it has. */
    void update(long now) {
        if (fabric.problemOf(device()).isPresent()) {
            return;
        }
        Map<Backend, State> next = Maps.toMap(stored.all(), backend -> stateOf(backend, now));
        List<Backend> chosen = BucketChooser.choose(
                Maps.filterKeys(next, stored.pool.backends::contains),
                backend -> utilisation(backend, now).orElse(0));
        if (!next.equals(states) || !chosen.equals(buckets)) {
            next.forEach(this::announce);
            states = next;
            buckets = chosen;
            rules.set(flows().orElseThrow().of(states, buckets));
        }
    }

    List<BackendStatus> status(Predicate<Backend> wanted, long now) {
        return stored.all().stream()
                .filter(wanted)
                .map(backend -> new BackendStatus(
                        stored.name,
                        backend.name,
                        backend.address,
                        stateOf(backend, now),
                        backend.weight,
                        Math.round(100f * Collections.frequency(buckets, backend) / HashBuckets.COUNT),
                        utilisation(backend, now),
                        quietMillis(backend, now) / 1_000))
                .collect(Collectors.toList());
    }

    /** Returns the former backends that may still have connections. */
    List<Backend> count(Map<Long, Long> packetsByCookie, long now) {
        Set<IpAddress> known =
                stored.all().stream().map(backend -> backend.address).collect(Collectors.toSet());
        packets.keySet().retainAll(known);
        lastActive.keySet().retainAll(known);
        flows().ifPresent(flows -> stored.all().forEach(backend -> {
            Long total = packetsByCookie.get(
                    flows.pinned(backend, Optional.empty()).id().value());
            if (total != null && !total.equals(packets.put(backend.address, total))) {
                lastActive.put(backend.address, now);
            }
        }));
        return stored.leaving.stream()
                .filter(backend -> quietMillis(backend, now) < LEAVE_MILLIS)
                .collect(Collectors.toList());
    }

    private State stateOf(Backend backend, long now) {
        Optional<BackendReport> report = heartbeats.of(backend, now);
        if (!fabric.isUp(backend.port)) {
            return State.UNPLUGGED;
        } else if (report.filter(each -> !each.healthy).isPresent()) {
            return State.FAILING;
        } else if (stored.leaving.contains(backend)) {
            return State.LEAVING;
        } else if (backend.application != null && report.isEmpty()) {
            return State.SILENT;
        } else if (backend.drained) {
            return State.DRAINED;
        }
        return utilisation(backend, now).orElse(0) > stored.pool.steerAbovePercent ? State.OVERLOADED : State.SERVING;
    }

    private void announce(Backend backend, State state) {
        if (states.containsKey(backend) && states.get(backend).isDown() != state.isDown()) {
            audit.accept(AuditEvent.change(
                    "backend", Actor.SYSTEM, "the backend " + backend.name + " of " + stored.name + " is " + state));
        }
    }

    private Optional<PoolFlows> flows() {
        return fabric.extensions(device()).map(tracker -> new PoolFlows(fabric, tracker, stored.pool));
    }

    private Optional<Integer> utilisation(Backend backend, long now) {
        return heartbeats.of(backend, now).map(report -> report.utilisationPercent);
    }

    private long quietMillis(Backend backend, long now) {
        return now - lastActive.getOrDefault(backend.address, now);
    }
}
