package org.bulkhead.sizing.plan;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.sizing.api.ChainStatus;
import org.bulkhead.sizing.api.FunctionProfile;
import org.bulkhead.sizing.api.ProfileSummary;
import org.bulkhead.sizing.api.ProfilingRun;
import org.bulkhead.sizing.api.ServiceChain;
import org.bulkhead.sizing.api.SizingReport;
import org.bulkhead.sizing.api.SizingStatus;
import org.bulkhead.southbound.api.FunctionPool;

/** All of sizing's state and decisions. One thread at a time calls it. */
public final class SizingPlanner {
    private static final int MAX_CHAINS = 100;

    public final InstanceTable instances = new InstanceTable();
    public final ProfileLibrary profiles;
    public final Profiler profiler;

    private final CachedRecords<StoredChain> records;
    private final Map<String, ChainController> chains = new TreeMap<>();
    private final Supplier<Optional<FunctionPool>> pool;
    private final Consumer<AuditEvent> audit;

    public SizingPlanner(
            Function<String, RecordStore> stores, Supplier<Optional<FunctionPool>> pool, Consumer<AuditEvent> audit) {
        this.pool = pool;
        this.audit = audit;
        profiles = new ProfileLibrary(stores.apply("profiles"));
        profiler = new Profiler(
                new CachedRecords<>(stores.apply("runs"), ProfilingRun.class), profiles, instances, this::whyServing);
        records = new CachedRecords<>(stores.apply("chains"), StoredChain.class);
        records.all().forEach(this::control);
    }

    public SizingStatus status(long now) {
        List<String> warnings = new ArrayList<>();
        chains(now).stream()
                .filter(each -> each.state == ChainStatus.State.OVER)
                .forEach(each -> warnings.add("The chain " + each.name + " is over its limit of "
                        + each.chain.limitMillis + " ms" + (each.note.isEmpty() ? "." : ": " + each.note)));
        instances.all(now).stream()
                .filter(each -> !each.error.isEmpty())
                .forEach(each -> warnings.add("The instance " + each.name + ": " + each.error));
        return new SizingStatus(
                profiles.size(), chains.size(), instances.all(now).size(), warnings);
    }

    public List<ProfileSummary> summaries() {
        return profiles.summaries(profiler::isRunning);
    }

    public ProfileSummary importProfile(String name, FunctionProfile profile) {
        profiles.create(AgentTokens.name(UserInput.named("name", name)), profile.samples);
        return profiles.summaryOf(name, true);
    }

    public ProfileSummary removeProfile(String name) {
        ProfileSummary removed = profiles.summaryOf(name, false);
        chainWhere(chain -> chain.functions.stream().anyMatch(function -> function.profile.equals(name)))
                .ifPresent(user -> {
                    throw ApiException.conflict("profile: the chain " + user + " uses it");
                });
        profiler.remove(name);
        profiles.remove(name);
        return removed;
    }

    public List<ChainStatus> chains(long now) {
        return chains.values().stream().map(chain -> chain.status(now)).collect(Collectors.toList());
    }

    public ChainController chain(String name) {
        return Optional.ofNullable(chains.get(name))
                .orElseThrow(() -> ApiException.notFound("chain: there is none called " + SafeText.quoted(name)));
    }

    public ChainStatus setChain(String name, ServiceChain chain, long now) {
        AgentTokens.name(UserInput.named("name", name));
        Optional<StoredChain> old = Optional.ofNullable(chains.get(name)).map(ChainController::stored);
        if (old.isEmpty() && chains.size() >= MAX_CHAINS) {
            throw ApiException.conflict("name: there are " + MAX_CHAINS + " chains already, which is the limit");
        }
        chain.functions.forEach(function -> profiles.modelOf(function.profile));
        chain.instances()
                .filter(instance ->
                        old.stream().flatMap(each -> each.chain.instances()).noneMatch(instance::equals))
                .forEach(instance -> requireUnused(instance, now));
        // What was learnt and set holds only for the same functions on the same instances.
        Optional<StoredChain> same = old.filter(each -> layoutOf(each.chain).equals(layoutOf(chain)));
        if (same.isEmpty()) {
            old.ifPresent(each -> instancesOf(each, now).putBackAll());
        }
        StoredChain next = same.map(each -> each.withChain(chain).withQuotas(withinBounds(each.quotas, chain)))
                .orElse(new StoredChain(name, chain, Map.of(), Set.of(), List.of()));
        records.put(name, next);
        return control(next).status(now);
    }

    public ChainStatus removeChain(String name, long now) {
        ChainStatus removed = chain(name).status(now);
        instancesOf(chain(name).stored(), now).putBackAll();
        chains.remove(name);
        records.remove(name);
        return removed;
    }

    public SizingReport.SizingReply report(String agent, SizingReport report, long now) {
        instances.update(agent, report, now);
        for (SizingReport.ReportedChain each : report.chains) {
            Optional.ofNullable(chains.get(each.name))
                    .filter(chain -> chain.stored().chain.measuredBy.equals(agent))
                    .ifPresent(chain -> chain.onMeasurement(each.measured, now));
        }
        Map<String, Integer> quotas = chains.values().stream()
                .flatMap(chain -> chain.stored().quotas.entrySet().stream())
                .filter(quota -> InstanceTable.agentOf(quota.getKey()).equals(agent))
                .collect(Collectors.toMap(quota -> InstanceTable.localNameOf(quota.getKey()), Map.Entry::getValue));
        return new SizingReport.SizingReply(quotas, profiler.exchange(agent, report, now));
    }

    private void requireUnused(String instance, long now) {
        if (instances.get(instance, now).test) {
            throw ApiException.conflict("instance: " + instance + " is for profiling, and must not serve users");
        }
        chainWhere(other -> other.instances().anyMatch(instance::equals)).ifPresent(other -> {
            throw ApiException.conflict("instance: " + instance + " is in the chain " + other);
        });
    }

    /** Load on a firewall's spare instance would still take its CPU from the users. */
    private Optional<String> whyServing(String instance) {
        String agent = InstanceTable.agentOf(instance);
        return chainWhere(chain -> chain.instances().anyMatch(instance::equals))
                .map(chain -> instance + " serves the chain " + chain)
                .or(() -> pool.get()
                        .map(found -> found.members().get(agent))
                        .filter(firewall -> !firewall.drained || firewall.inUse)
                        .map(any -> "the firewall " + agent + " is serving users; drain it first"));
    }

    private Optional<String> chainWhere(Predicate<ServiceChain> test) {
        return chains.values().stream()
                .map(ChainController::stored)
                .filter(each -> test.test(each.chain))
                .map(each -> each.name)
                .findFirst();
    }

    private ChainController control(StoredChain stored) {
        chains.put(stored.name, new ChainController(stored, records, profiles, this::instancesOf, audit));
        return chains.get(stored.name);
    }

    private ChainInstances instancesOf(StoredChain stored, long now) {
        return ChainInstances.of(stored, instances, pool.get(), now);
    }

    private static List<Object> layoutOf(ServiceChain chain) {
        return Lists.transform(
                chain.functions, function -> List.of(function.profile, function.instances, function.firewallPool));
    }

    private static Map<String, Integer> withinBounds(Map<String, Integer> quotas, ServiceChain chain) {
        Map<String, Integer> bounded = new HashMap<>(quotas);
        chain.functions.forEach(function -> function.instances.forEach(instance -> bounded.computeIfPresent(
                instance,
                (same, quota) -> Ints.constrainToRange(quota, function.minCpuPercent, function.maxCpuPercent))));
        return bounded;
    }
}
