package org.bulkhead.fwoffload.balancer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.fwoffload.api.BackendPool;
import org.bulkhead.fwoffload.api.BackendPool.Backend;
import org.bulkhead.fwoffload.api.BackendReport;
import org.bulkhead.fwoffload.api.BackendStatus;
import org.bulkhead.fwoffload.api.NamedPool;
import org.bulkhead.fwoffload.dedicated.DedicatedFabric;
import org.bulkhead.fwoffload.dedicated.RuleOwner;
import org.bulkhead.fwoffload.dedicated.StandingRules;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.southbound.api.FlowStats;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;

/** All pools. */
public final class Balancer implements RuleOwner {
    private static final int MAX_POOLS = 100;
    private static final int MAX_LEAVING = 64;
    /** A switch's ports are reported just after the switch. */
    private static final long PORTS_MILLIS = 500;

    private final DedicatedFabric fabric;
    private final CachedRecords<StoredPool> records;
    private final Consumer<AuditEvent> audit;
    private final Heartbeats heartbeats = new Heartbeats();
    private final Map<String, RunningPool> pools = new TreeMap<>();
    /** Until then too little is known of a switch's backends, and it keeps the rules that it has. */
    private final Map<DeviceId, Long> settled = new HashMap<>();

    private final long heardFromAll;
    private final StandingRules shared;

    public Balancer(DedicatedFabric fabric, CachedRecords<StoredPool> records, Consumer<AuditEvent> audit, long now) {
        this.fabric = fabric;
        this.records = records;
        this.audit = audit;
        shared = new StandingRules(fabric.reconciler);
        records.all().forEach(stored -> pools.put(stored.name, new RunningPool(stored, fabric, heartbeats, audit)));
        heardFromAll = pools.isEmpty() ? now : now + 2 * Heartbeats.SILENCE_MILLIS;
    }

    public List<NamedPool> pools() {
        return pools.keySet().stream().map(this::pool).collect(Collectors.toList());
    }

    public NamedPool pool(String name) {
        BackendPool pool = running(name).stored.pool;
        return new NamedPool(name, pool.mac(), pool);
    }

    public List<BackendStatus> backends(Predicate<Backend> wanted, long now) {
        return pools.values().stream()
                .flatMap(pool -> pool.status(wanted, now).stream())
                .collect(Collectors.toList());
    }

    public NamedPool set(String name, BackendPool pool, long now) {
        AgentTokens.name(UserInput.named("name", name));
        RunningPool earlier = pools.get(name);
        if (earlier == null && pools.size() >= MAX_POOLS) {
            throw ApiException.conflict("name: there are " + MAX_POOLS + " pools already, which is the limit");
        }
        StoredPool next = earlier == null ? new StoredPool(name, pool, List.of()) : earlier.stored.replacedBy(pool);
        if (next.leaving.size() > MAX_LEAVING) {
            throw ApiException.conflict(
                    "backends: more than " + MAX_LEAVING + " former ones may still have connections");
        }
        pools.values().stream().filter(other -> other != earlier).forEach(other -> requireApart(pool, other.stored));
        save(next, now);
        return pool(name);
    }

    public NamedPool remove(String name) {
        NamedPool gone = pool(name);
        pools.remove(name).rules.set(List.of());
        records.remove(name);
        updateShared();
        return gone;
    }

    public BackendStatus setDrained(String name, String backend, boolean drained, long now) {
        StoredPool next = Json.decode(Json.encode(running(name).stored), StoredPool.class);
        Backend changed = next.pool.backends.stream()
                .filter(each -> each.name.equals(backend))
                .findFirst()
                .orElseThrow(() ->
                        ApiException.notFound("backend: " + name + " has no backend " + SafeText.quoted(backend)));
        changed.drained = drained;
        save(next, now);
        return backends(changed::equals, now).get(0);
    }

    public List<BackendStatus> report(String application, BackendReport report, long now) {
        heartbeats.add(application, report, now);
        tick(now);
        return backends(backend -> application.equals(backend.application), now);
    }

    public void onCounters(DeviceId device, List<FlowStats> flows, long now) {
        Map<Long, Long> packets =
                flows.stream().collect(Collectors.toMap(flow -> flow.cookie, flow -> flow.packets, Long::sum));
        on(device).forEach(pool -> {
            List<Backend> leaving = pool.count(packets, now);
            if (leaving.size() < pool.stored.leaving.size()) {
                save(new StoredPool(pool.stored.name, pool.stored.pool, leaving), now);
            }
        });
    }

    @Override
    public void onSwitch(DeviceId device, long now) {
        settled.put(device, Math.max(heardFromAll, now + PORTS_MILLIS));
        on(device).forEach(pool -> pool.rules.resend(device));
        shared.resend(device);
        updateShared();
    }

    @Override
    public void tick(long now) {
        pools.values().stream().filter(pool -> isSettled(pool.device(), now)).forEach(pool -> pool.update(now));
    }

    @Override
    public List<String> review(long now) {
        List<String> warnings = new ArrayList<>();
        shared.resendRefused().forEach(problem -> warnings.add("A balancer cannot be set up: " + problem));
        pools.forEach((name, pool) -> {
            Set<String> problems = fabric.problemOf(pool.device()).map(Set::of).orElseGet(pool.rules::resendRefused);
            problems.forEach(problem -> warnings.add("The pool " + name + " cannot be kept up to date: " + problem));
            if (problems.isEmpty() && isSettled(pool.device(), now)) {
                pool.status(pool.stored.pool.backends::contains, now).stream()
                        .filter(each -> each.state.isDown())
                        .forEach(
                                each -> warnings.add("The backend " + each.name + " of " + name + " is " + each.state));
            }
        });
        return warnings;
    }

    @Override
    public boolean needsEarlierRules(DeviceId device, long now) {
        return !isSettled(device, now);
    }

    /** A switch gets these as soon as it connects, and so before the rules that lead to them. */
    private void updateShared() {
        shared.set(pools.values().stream()
                .map(RunningPool::device)
                .distinct()
                .flatMap(device -> fabric.extensions(device).stream()
                        .flatMap(tracker -> PoolFlows.ofSwitch(fabric, device, tracker)))
                .collect(Collectors.toList()));
    }

    private boolean isSettled(DeviceId device, long now) {
        return now >= settled.getOrDefault(device, Long.MAX_VALUE);
    }

    private Stream<RunningPool> on(DeviceId device) {
        return List.copyOf(pools.values()).stream().filter(pool -> pool.device().equals(device));
    }

    private void save(StoredPool next, long now) {
        records.put(next.name, next);
        pools.computeIfAbsent(next.name, any -> new RunningPool(next, fabric, heartbeats, audit)).stored = next;
        updateShared();
        tick(now);
    }

    private RunningPool running(String name) {
        return Optional.ofNullable(pools.get(name))
                .orElseThrow(() -> ApiException.notFound("name: there is no pool " + SafeText.quoted(name)));
    }

    private static void requireApart(BackendPool pool, StoredPool other) {
        Set<IpAddress> taken =
                other.all().stream().map(backend -> backend.address).collect(Collectors.toCollection(HashSet::new));
        taken.add(other.pool.address);
        if (taken.contains(pool.address)) {
            throw ApiException.conflict("address: the pool " + other.name + " has " + pool.address);
        }
        for (Backend backend : pool.backends) {
            if (taken.contains(backend.address) || backend.port.equals(other.pool.uplink)) {
                throw ApiException.conflict(
                        "backends: the pool " + other.name + " has the address or the port of " + backend.name);
            }
        }
    }
}
