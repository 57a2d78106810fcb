package org.bulkhead.telemetry.api;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;

/** Telemetry, as REST, the shell and other apps use it. Calls may wait for the disk. */
public interface TelemetryService {
    TelemetryStatus status();

    /** Without Kafka's private key. */
    TelemetrySettings settings();

    /** Empty restores the defaults. */
    TelemetrySettings configure(Optional<TelemetrySettings> settings, Actor actor);

    List<MonitoringTask> tasks();

    /** Adds the task, or replaces the one of its name. */
    MonitoringTask putTask(MonitoringTask task, Actor actor);

    MonitoringTask removeTask(String name, Actor actor);

    /** What a task that does not feed the history has counted in each sensor's last interval with traffic, largest first. */
    List<TaskResult> results(String task);

    List<SensorStatus> sensors();

    AgentTokens agents();

    /** Takes a sensor's counts, and gives it its tasks. */
    SensorReport.Reply report(SensorReport report, Actor sensor);

    /** Latest first. They are read from disk only as far as they are consumed. */
    Stream<AttributedFlow> flows(FlowQuery query);

    FlowSummary summary(FlowQuery query);

    /** Until the result is closed, the listener gets each flow that goes into the history. */
    AutoCloseable subscribe(FlowListener listener);
}
