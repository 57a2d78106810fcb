package org.bulkhead.sizing;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.function.Supplier;
import lombok.Getter;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.sizing.api.ChainStatus;
import org.bulkhead.sizing.api.Estimate;
import org.bulkhead.sizing.api.FunctionProfile;
import org.bulkhead.sizing.api.InstanceStatus;
import org.bulkhead.sizing.api.ProfileSummary;
import org.bulkhead.sizing.api.ProfilingRequest;
import org.bulkhead.sizing.api.ProfilingRun;
import org.bulkhead.sizing.api.Recommendation;
import org.bulkhead.sizing.api.ServiceChain;
import org.bulkhead.sizing.api.SizingReport;
import org.bulkhead.sizing.api.SizingService;
import org.bulkhead.sizing.api.SizingStatus;
import org.bulkhead.sizing.api.WorkingPoint;
import org.bulkhead.sizing.api.Workload;
import org.bulkhead.sizing.plan.SizingPlanner;
import org.bulkhead.southbound.api.FunctionPool;

/** sizing, with storage and a clock, for one term of its node as the leader. It has no thread: the agents' reports drive it. */
final class LeaderSizing implements SizingService {
    private static final int STORAGE_VERSION = 1;

    private final List<RecordStore> stores = new ArrayList<>();
    private final AuditLog audit;
    /** Guarded by itself. */
    private final SizingPlanner planner;

    @Getter
    private final AgentTokens agents;

    LeaderSizing(Supplier<Optional<FunctionPool>> pool, AuditLog log, LeaderTerm term, Lifecycle running) {
        ScheduledExecutorService writer = running.thread("bulkhead-sizing-store");
        Function<String, RecordStore> open = name -> {
            stores.add(new RecordStore(term.store("bulkhead-sizing-" + name), STORAGE_VERSION, writer));
            return Iterables.getLast(stores);
        };
        audit = log.confirmedBy(() -> RecordStore.stored(stores), term::isCurrent);
        planner = new SizingPlanner(open, pool, audit::record);
        agents = new AgentTokens("sizing", open.apply("agents"), log, System::currentTimeMillis);
    }

    @Override
    public SizingStatus status() {
        return ask(() -> planner.status(now()));
    }

    @Override
    public List<InstanceStatus> instances() {
        return ask(() -> planner.instances.all(now()));
    }

    @Override
    public List<ProfileSummary> profiles() {
        return ask(() -> planner.summaries());
    }

    @Override
    public FunctionProfile profile(String name) {
        return ask(() -> planner.profiles.get(name));
    }

    @Override
    public Estimate predict(String name, WorkingPoint point) {
        return ask(() -> planner.profiles.predict(name, point));
    }

    @Override
    public ProfileSummary importProfile(String name, FunctionProfile profile, Actor actor) {
        return change(() -> planner.importProfile(name, profile), actor, "imported the profile " + name);
    }

    @Override
    public ProfileSummary removeProfile(String name, Actor actor) {
        return change(() -> planner.removeProfile(name), actor, "removed the profile " + name);
    }

    @Override
    public List<ProfilingRun> runs() {
        return ask(() -> planner.profiler.all());
    }

    @Override
    public ProfilingRun startRun(ProfilingRequest request, Actor actor) {
        return change(
                () -> planner.profiler.start(request, now()),
                actor,
                "began to profile " + SafeText.printable(request.instance) + " as " + request.profile);
    }

    @Override
    public ProfilingRun cancelRun(String profile, Actor actor) {
        return change(() -> planner.profiler.cancel(profile), actor, "cancelled the run for " + profile);
    }

    @Override
    public ProfilingRun resumeRun(String profile, Actor actor) {
        return change(() -> planner.profiler.resume(profile, now()), actor, "resumed the run for " + profile);
    }

    @Override
    public List<ChainStatus> chains() {
        return ask(() -> planner.chains(now()));
    }

    @Override
    public ChainStatus setChain(String name, ServiceChain chain, Actor actor) {
        return change(
                () -> planner.setChain(name, chain, now()),
                actor,
                "set the chain " + name + (chain.automatic ? ", to be sized automatically" : ""));
    }

    @Override
    public ChainStatus removeChain(String name, Actor actor) {
        return change(() -> planner.removeChain(name, now()), actor, "removed the chain " + name);
    }

    @Override
    public Recommendation recommend(String chain, Optional<Workload> workload) {
        return ask(() -> planner.chain(chain).recommend(workload, now()));
    }

    @Override
    public Recommendation apply(String chain, Optional<Workload> workload, Actor actor) {
        return change(
                () -> planner.chain(chain).applyRecommendation(workload, now()),
                actor,
                "applied the recommendation for " + chain);
    }

    @Override
    public SizingReport.SizingReply report(SizingReport report, Actor agent) {
        return ask(() -> planner.report(agent.name, report, now()));
    }

    private <T> T ask(Supplier<T> query) {
        synchronized (planner) {
            return query.get();
        }
    }

    private <T> T change(Supplier<T> command, Actor actor, String message) {
        T result = ask(command);
        audit.record(AuditEvent.change("sizing", actor, message));
        stores.forEach(RecordStore::flush);
        return result;
    }

    private static long now() {
        return System.currentTimeMillis();
    }
}
