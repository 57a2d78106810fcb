package org.bulkhead.qosprobe.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.qosprobe.analysis.ProbeFinding;
import org.bulkhead.qosprobe.analysis.ProbeVerdict;
import org.bulkhead.qosprobe.plan.ProbeLimits;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.qosprobe.profile.SwitchMake;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.util.Tools;
import org.onosproject.net.ConnectPoint;

/** Starts runs between registered agents, keeps them off each other's ports, and files their results. */
public final class RunScheduler implements AutoCloseable {
    static final int MAX_AT_ONCE = 8;
    private static final int STOP_SECONDS = 30;
    private static final List<String> FILTERS =
            List.of("id", "experiment", "state", "verdict", "finding", "device", "port", "source", "sink");

    private final ProbeNetwork network;
    private final AgentTokens tokens;
    private final RunStore store;
    private final AuditLog audit;
    private final DoubleSupplier clock;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Tools.namedThreads("bulkhead-qosprobe-run-%d"));
    private final Map<String, ProbeAgent> probes = new ConcurrentHashMap<>();
    private final NavigableMap<Long, ActiveRun> jobs = new TreeMap<>(Comparator.reverseOrder());
    private volatile ProbeLimits limits = ProbeLimits.DEFAULT;
    private volatile List<String> warnings = List.of();
    private long lastId;

    /** The clock gives milliseconds, and never steps. */
    public RunScheduler(ProbeNetwork network, AgentTokens tokens, RunStore store, AuditLog audit, DoubleSupplier clock) {
        this.network = network;
        this.tokens = tokens;
        this.store = store;
        this.audit = audit;
        this.clock = clock;
        lastId = store.lastId();
    }

    /** Bad properties change nothing, and show in the status. */
    public void configure(Map<String, String> properties) {
        try {
            limits = ProbeLimits.read(Input.of(properties));
            warnings = List.of();
        } catch (Problem e) {
            warnings = List.of("qosprobe ignores its settings: " + e.getMessage());
        }
    }

    public synchronized JsonNode status() {
        ObjectNode status = Json.object().put("running", jobs.size()).set("settings", limits.toJson());
        return status.set("warnings", Json.strings(warnings));
    }

    public AgentTokens tokens() {
        return tokens;
    }

    /** The call of an agent that has shown its token. */
    public JsonNode poll(String agent, JsonNode body) {
        return probe(agent).poll(body, clock.getAsDouble());
    }

    public JsonNode endpoints(Map<String, String> query) {
        double now = clock.getAsDouble();
        return new ListQuery(query, List.of("name", "online", "busy", "address", "mac", "port"))
                .page(
                        "endpoints",
                        tokens.names().stream().sorted().map(name -> probe(name).toJson(network, now)));
    }

    public synchronized JsonNode start(Input body, Actor actor) {
        if (threads.isShutdown()) {
            throw Problem.unavailable("the app is stopping");
        }
        RunPlan request = new RunPlan(body, limits);
        ProbeAgent source = registered("source", request.source);
        ProbeAgent sink = registered("sink", request.sink);
        ProbeRoute route = ProbeRouteFinder.find(request, source, sink, network, clock.getAsDouble());
        jobs.forEach((id, other) -> refuseConflict(request, route, id, other));
        if (jobs.size() >= MAX_AT_ONCE) {
            throw Problem.tooMany(MAX_AT_ONCE + " runs are under way, which is the limit");
        }
        long id = ++lastId;
        ObjectNode heading = heading(id, request, route, actor);
        ActiveRun job = new ActiveRun(heading, request, route, source, sink, network, clock);
        store.begin(heading);
        jobs.put(id, job);
        String what = "started run " + id + ", " + request.experiment + " on " + route.tested.out;
        audit.record(
                AuditEvent.change("probe-started", actor, what).with("run", id).whenStored(store.stored()));
        JsonNode started = job.toJson();
        threads.execute(() -> finish(id, job, job.run()));
        return started;
    }

    /** The run is still "running" until its traffic and its rules are gone. */
    public synchronized JsonNode cancel(String id, Actor actor) {
        JsonNode run = get(id);
        ActiveRun job = jobs.get(run.get("id").asLong());
        if (job == null) {
            throw Problem.conflict("id: run " + id + " has ended already");
        }
        job.abort(ProbeFinding.CANCELLED.because("It was cancelled by %s.", SafeText.printable(actor.name)));
        audit.record(AuditEvent.change("probe-cancelled", actor, "cancelled run " + id)
                .with("run", id));
        return run;
    }

    /** Newest first, without their series. */
    public synchronized JsonNode list(Map<String, String> query) {
        Stream<JsonNode> all = Stream.concat(jobs.values().stream().map(ActiveRun::toJson), store.summaries());
        return new ListQuery(query, FILTERS)
                .page(
                        "runs",
                        all.sorted(
                                Comparator.comparingLong(run -> -run.get("id").asLong())));
    }

    public JsonNode get(String id) {
        long number = RunStore.number(id);
        return underWay(number)
                .or(() -> store.withSeries(number))
                .orElseThrow(() -> Problem.notFound("id: there is no run " + SafeText.quoted(id)));
    }

    @Override
    public void close() {
        synchronized (this) {
            threads.shutdown();
            jobs.values()
                    .forEach(job -> job.abort(ProbeFinding.INTERRUPTED.because("qosprobe was stopped during the run.")));
        }
        MoreExecutors.shutdownAndAwaitTermination(threads, 2 * STOP_SECONDS, TimeUnit.SECONDS);
        store.flush();
    }

    private synchronized Optional<JsonNode> underWay(long id) {
        return Optional.ofNullable(jobs.get(id)).map(ActiveRun::toJson);
    }

    private synchronized void finish(long id, ActiveRun job, ProbeVerdict verdict) {
        jobs.remove(id);
        store.end(job.summary(), verdict, job.details(), System.currentTimeMillis());
    }

    private ObjectNode heading(long id, RunPlan request, ProbeRoute route, Actor actor) {
        ObjectNode heading = Json.object()
                .put("id", Long.toString(id))
                .put("experiment", request.experiment.toString())
                .put("source", request.source)
                .put("sink", request.sink)
                .put("device", route.device().toString())
                .put("port", route.tested.out.toString())
                .put("channel", network.channel())
                .put("started", Json.time(System.currentTimeMillis()))
                .put("startedBy", actor.name);
        SwitchMake make = network.make(route.device())
                .orElseThrow(() -> Problem.conflict("port: ONOS does not know " + route.device()));
        heading.set("make", make.toJson());
        return heading.set("settings", request.settings());
    }

    private static void refuseConflict(RunPlan request, ProbeRoute route, long id, ActiveRun other) {
        Set<String> busy = Set.of(other.request.source, other.request.sink);
        Optional<?> shared = Stream.of(
                        Sets.intersection(route.ports(), other.route.ports()).stream()
                                .map(ConnectPoint::toString)
                                .sorted(),
                        Stream.of(request.source, request.sink).filter(busy::contains),
                        Stream.of(route.device())
                                .filter(device -> request.experiment.needsWholeSwitch()
                                        && other.route.devices().contains(device)),
                        Stream.of(other.route.device())
                                .filter(device -> other.request.experiment.needsWholeSwitch()
                                        && route.devices().contains(device)))
                .flatMap(things -> things)
                .findFirst();
        if (shared.isPresent()) {
            throw Problem.conflict("port: run " + id + " is using " + shared.get() + "; wait for it, or cancel it");
        }
    }

    private ProbeAgent registered(String role, String name) {
        if (!tokens.names().contains(name)) {
            throw Problem.invalid(role, "no agent " + name + " is registered");
        }
        return probe(name);
    }

    private ProbeAgent probe(String name) {
        return probes.computeIfAbsent(name, ProbeAgent::new);
    }
}
