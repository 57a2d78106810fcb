package org.bulkhead.telemetry.onos;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.Getter;
import org.bulkhead.net.api.HeavyFlow;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.FlowListener;
import org.bulkhead.telemetry.api.FlowQuery;
import org.bulkhead.telemetry.api.FlowSummary;
import org.bulkhead.telemetry.api.MonitoringTask;
import org.bulkhead.telemetry.api.SensorReport;
import org.bulkhead.telemetry.api.SensorStatus;
import org.bulkhead.telemetry.api.TaskResult;
import org.bulkhead.telemetry.api.TelemetryService;
import org.bulkhead.telemetry.api.TelemetrySettings;
import org.bulkhead.telemetry.api.TelemetryStatus;
import org.bulkhead.telemetry.history.FlowHistory;
import org.bulkhead.telemetry.merge.FlowOwners;
import org.bulkhead.telemetry.sensor.CampusScope;
import org.bulkhead.telemetry.sensor.SensorTable;

/** Telemetry, for one term of its node as the leader. */
public final class LeaderTelemetry implements TelemetryService {
    private static final int STORAGE_VERSION = 1;
    private static final String KEY = "settings";
    private static final int MAX_TASKS = 16;
    private static final long RETRY_MILLIS = 5_000;

    public final FlowHistory history;
    private final AuditLog audit;
    private final RecordStore settingsStore;
    private final RecordStore taskStore;
    private final FlowPipeline pipeline;
    private final Endpoints endpoints;
    private final SensorTable sensors;

    @Getter
    private final AgentTokens agents;

    private volatile TelemetrySettings settings;
    private volatile List<MonitoringTask> tasks;

    public LeaderTelemetry(
            Path folder, FlowOwners owners, SwitchPorts ports, AuditLog log, LeaderTerm term, Lifecycle running)
            throws IOException {
        ScheduledExecutorService writer = running.thread("bulkhead-telemetry-store");
        settingsStore = new RecordStore(term.store("bulkhead-telemetry-settings"), STORAGE_VERSION, writer);
        taskStore = new RecordStore(term.store("bulkhead-telemetry-tasks"), STORAGE_VERSION, writer);
        agents = new AgentTokens(
                "telemetry",
                new RecordStore(term.store("bulkhead-telemetry-agents"), STORAGE_VERSION, writer),
                log,
                System::currentTimeMillis);
        audit = log.confirmedBy(() -> RecordStore.stored(List.of(settingsStore, taskStore)), term::isCurrent);
        settings = settingsStore.load(KEY, TelemetrySettings.class).orElseGet(TelemetrySettings::new);
        tasks = taskStore.load("tasks", MonitoringTask[].class).map(List::of).orElseGet(() -> List.of(defaultTask()));
        history = running.own(new FlowHistory(folder, System::currentTimeMillis, settings));
        pipeline = new FlowPipeline(history, owners);
        // The exports outlast the pipeline, and so get its last flows.
        endpoints = running.own(new Endpoints(pipeline));
        running.own(pipeline);
        RecordStore dedicated =
                new RecordStore(term.store("bulkhead-telemetry-dedicated-sensors"), STORAGE_VERSION, writer);
        sensors = new SensorTable(
                ports,
                new CampusScope(dedicated.load(String.class), dedicated::put),
                pipeline::observe,
                pipeline::deliver);
        applySettings();
        Lifecycle.repeat(running.thread("bulkhead-telemetry-endpoints"), this::applySettings, RETRY_MILLIS);
    }

    @Override
    public TelemetryStatus status() {
        return pipeline.status(
                Stream.concat(endpoints.warnings(), sensors().stream().flatMap(SensorTable::warnings))
                        .collect(Collectors.toList()));
    }

    @Override
    public TelemetrySettings settings() {
        return settings.withoutSecrets();
    }

    @Override
    public synchronized TelemetrySettings configure(Optional<TelemetrySettings> given, Actor actor) {
        TelemetrySettings next = given.orElseGet(TelemetrySettings::new);
        List<String> failures = endpoints.apply(next);
        if (!failures.isEmpty()) {
            applySettings();
            throw ApiException.conflict("collectors: " + failures.get(0));
        }
        settings = next;
        history.limit(next);
        settingsStore.put(KEY, next);
        audit.record(AuditEvent.change("telemetry-settings", actor, "set telemetry's settings"));
        settingsStore.flush();
        return settings();
    }

    @Override
    public List<MonitoringTask> tasks() {
        return tasks;
    }

    @Override
    public synchronized MonitoringTask putTask(MonitoringTask task, Actor actor) {
        List<MonitoringTask> next = without(task.name);
        if (next.size() >= MAX_TASKS) {
            throw ApiException.conflict("name: there are " + MAX_TASKS + " tasks already, which is the limit");
        }
        next.add(task);
        store(next, task, "set", actor);
        return task;
    }

    @Override
    public synchronized MonitoringTask removeTask(String name, Actor actor) {
        MonitoringTask task = task(name);
        store(without(name), task, "removed", actor);
        return task;
    }

    @Override
    public List<TaskResult> results(String name) {
        if (task(name).feedsHistory()) {
            throw ApiException.conflict(
                    "name: the task " + name + " has all fields, so its results are in the history of flows");
        }
        return sensors.results(name);
    }

    @Override
    public List<SensorStatus> sensors() {
        return sensors.list(agents.names(), System.currentTimeMillis());
    }

    @Override
    public SensorReport.Reply report(SensorReport report, Actor sensor) {
        List<MonitoringTask> own =
                tasks.stream().filter(task -> task.runsOn(sensor.name)).collect(Collectors.toList());
        sensors.take(
                sensor.name,
                report,
                own.stream().filter(task -> task.name.equals(report.task)).findAny(),
                System.currentTimeMillis());
        return new SensorReport.Reply(own);
    }

    @Override
    public Stream<AttributedFlow> flows(FlowQuery query) {
        return history.read(query);
    }

    @Override
    public FlowSummary summary(FlowQuery query) {
        return history.summarise(query);
    }

    @Override
    public AutoCloseable subscribe(FlowListener listener) {
        return pipeline.subscribe("subscriber", listener);
    }

    public List<HeavyFlow> heavyFlows() {
        return sensors.heavy.lasting(System.currentTimeMillis());
    }

    /** So that a sensor is of use as soon as it runs. */
    private static MonitoringTask defaultTask() {
        MonitoringTask task = new MonitoringTask();
        task.name = "all";
        task.payloads = true;
        return task;
    }

    private synchronized void applySettings() {
        endpoints.apply(settings);
    }

    private MonitoringTask task(String name) {
        return tasks.stream()
                .filter(task -> task.name.equals(name))
                .findAny()
                .orElseThrow(() -> ApiException.notFound("name: there is no task " + SafeText.quoted(name)));
    }

    private List<MonitoringTask> without(String name) {
        return tasks.stream().filter(task -> !task.name.equals(name)).collect(Collectors.toCollection(ArrayList::new));
    }

    private void store(List<MonitoringTask> next, MonitoringTask changed, String verb, Actor actor) {
        next.sort(Comparator.comparing(task -> task.name));
        tasks = List.copyOf(next);
        sensors.forgetResults(changed.name);
        taskStore.put("tasks", tasks);
        audit.record(AuditEvent.change("telemetry-task", actor, verb + " the monitoring task " + changed.name)
                .with("task", changed.name));
        taskStore.flush();
    }
}
