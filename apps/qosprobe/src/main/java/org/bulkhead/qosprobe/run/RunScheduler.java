package org.bulkhead.qosprobe.run;

import com.google.common.collect.Sets;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.api.SwitchModel;
import org.bulkhead.qosprobe.experiment.ExperimentRunner;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.onlab.util.Tools;

/** Starts runs, keeps them off each other's ports and agents, and stores their results. */
public final class RunScheduler implements AutoCloseable {
    private static final int MAX_AT_ONCE = 8;
    private static final int STOP_SECONDS = 60;

    private final ProbeNetwork network;
    private final ProbeAgents agents;
    private final RunStore store;
    private final DoubleSupplier clock;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Tools.namedThreads("bulkhead-qosprobe-run-%d"));
    private final Map<Long, ActiveRun> active = new TreeMap<>(Comparator.reverseOrder());
    private long lastId;

    /** The clock gives milliseconds, and is monotonic. */
    public RunScheduler(ProbeNetwork network, ProbeAgents agents, RunStore store, DoubleSupplier clock) {
        this.network = network;
        this.agents = agents;
        this.store = store;
        this.clock = clock;
        lastId = store.lastId();
    }

    /** The observer gets the run as it starts and as it has ended, in that order. */
    synchronized ProbeRun start(RunPlan plan, Actor actor, Consumer<ProbeRun> observer) {
        if (threads.isShutdown()) {
            throw ApiException.unavailable("the app is stopping");
        }
        ProbeAgent source = agents.registered("source", plan.source);
        ProbeAgent sink = agents.registered("sink", plan.sink);
        ProbeRoute route = ProbeRouteFinder.find(plan, source, sink, network, clock.getAsDouble());
        active.values().forEach(other -> refuseConflict(plan, route, other));
        if (active.size() >= MAX_AT_ONCE) {
            throw ApiException.tooMany(MAX_AT_ONCE + " runs are under way, which is the limit");
        }
        long id = ++lastId;
        ActiveRun run = new ActiveRun(describe(id, plan, route, actor), plan, route, source, sink, network, clock);
        store.begin(run.initial);
        active.put(id, run);
        ProbeRun started = run.describe();
        observer.accept(started);
        threads.execute(() -> execute(id, run, observer));
        return started;
    }

    /** False if the run is not under way. */
    synchronized boolean abort(long id, ProbeVerdict why) {
        Optional.ofNullable(active.get(id)).ifPresent(run -> run.abort(why));
        return active.containsKey(id);
    }

    synchronized int running() {
        return active.size();
    }

    synchronized List<ProbeRun> list() {
        return Stream.concat(active.values().stream().map(ActiveRun::describe), store.summaries())
                .sorted(Comparator.comparingLong(run -> -Long.parseLong(run.id)))
                .collect(Collectors.toList());
    }

    synchronized Optional<ProbeRun> findActive(long id) {
        return Optional.ofNullable(active.get(id)).map(ActiveRun::describe);
    }

    @Override
    public void close() {
        synchronized (this) {
            threads.shutdown();
            ProbeVerdict stopped = ProbeFinding.INTERRUPTED.because("qosprobe was stopped during the run.");
            active.values().forEach(run -> run.abort(stopped));
        }
        MoreExecutors.shutdownAndAwaitTermination(threads, STOP_SECONDS, TimeUnit.SECONDS);
        store.flush();
    }

    private void execute(long id, ActiveRun run, Consumer<ProbeRun> observer) {
        ExperimentRunner runner = new ExperimentRunner(run.request);
        ProbeVerdict verdict = run.run(runner);
        synchronized (this) {
            active.remove(id);
            observer.accept(store.end(runner.addResults(run.initial), verdict, System.currentTimeMillis()));
        }
    }

    private ProbeRun describe(long id, RunPlan plan, ProbeRoute route, Actor actor) {
        SwitchModel make = network.make(route.device())
                .orElseThrow(() -> ApiException.conflict("port: ONOS does not know " + route.device()));
        return ProbeRun.builder()
                .id(Long.toString(id))
                .experiment(plan.experiment)
                .source(plan.source)
                .sink(plan.sink)
                .device(route.device())
                .port(route.tested.out)
                .channel(network.channel())
                .started(Json.time(System.currentTimeMillis()))
                .startedBy(actor.name)
                .make(make)
                .settings(plan.settings())
                .build();
    }

    private static void refuseConflict(RunPlan plan, ProbeRoute route, ActiveRun other) {
        List<Object> shared = new ArrayList<>(Sets.intersection(route.ports(), other.route.ports()));
        shared.sort(Comparator.comparing(Object::toString));
        Stream.of(plan.source, plan.sink)
                .filter(List.of(other.request.source, other.request.sink)::contains)
                .forEach(shared::add);
        if (plan.experiment.needsWholeSwitch() && other.route.devices().contains(route.device())) {
            shared.add(route.device());
        }
        if (other.request.experiment.needsWholeSwitch() && route.devices().contains(other.route.device())) {
            shared.add(other.route.device());
        }
        if (!shared.isEmpty()) {
            throw ApiException.conflict(
                    "port: run " + other.initial.id + " is using " + shared.get(0) + "; wait for it, or cancel it");
        }
    }
}
