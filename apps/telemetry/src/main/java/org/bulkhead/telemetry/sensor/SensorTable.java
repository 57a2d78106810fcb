package org.bulkhead.telemetry.sensor;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Ordering;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.telemetry.api.DeliveredPayload;
import org.bulkhead.telemetry.api.MonitoringTask;
import org.bulkhead.telemetry.api.MonitoringTask.KeyField;
import org.bulkhead.telemetry.api.SensorReport;
import org.bulkhead.telemetry.api.SensorStatus;
import org.bulkhead.telemetry.api.TaskResult;
import org.bulkhead.telemetry.merge.SensorPoint;
import org.onosproject.net.ConnectPoint;

/** The sensors that have reported, and the latest results of the tasks that do not feed the history. */
@RequiredArgsConstructor
public final class SensorTable {
    private static final long SILENCE_MILLIS = 15_000;
    private static final int MAX_RESULTS = 1_000;
    private static final Ordering<TaskResult> BY_SIZE = Ordering.from(Comparator.comparingLong(result -> result.bytes));

    /** The switch port that an interface is, or null. */
    private final Function<SensorReport.SensorInterface, ConnectPoint> ports;

    private final CampusScope campus;
    private final Consumer<List<FlowRecord>> flows;
    private final Consumer<List<DeliveredPayload>> payloads;
    public final HeavyFlowTable heavy = new HeavyFlowTable();

    private final Map<String, SensorState> sensors = new TreeMap<>();

    /** The task is the one that the lines belong to, unless that has been removed. */
    public synchronized void take(String name, SensorReport report, Optional<MonitoringTask> task, long now) {
        Map<Integer, SensorReport.SensorInterface> interfaces = report.interfaces.stream()
                .collect(Collectors.toMap(each -> each.index, each -> each, (first, second) -> first));
        Map<Integer, ConnectPoint> switchPorts = new HashMap<>(Maps.transformValues(interfaces, ports::apply));
        switchPorts.values().removeIf(Objects::isNull);
        Predicate<SensorPoint> onCampus = campus.of(name, report.session, switchPorts.values());
        boolean named = task.filter(own -> own.sensors.contains(name)).isPresent();
        Predicate<SensorPoint> inScope = point -> named || onCampus.test(point);
        Map<List<Object>, SensorPoint> points = new HashMap<>();
        SensorLines lines = new SensorLines(
                report.lines.lines().collect(Collectors.toList()),
                inScope,
                (index, egress, mac) -> points.computeIfAbsent(List.of(index, egress, mac), any -> {
                    Optional<SensorReport.SensorInterface> known = Optional.ofNullable(interfaces.get(index));
                    return new SensorPoint(
                            name,
                            report.task,
                            known.map(each -> each.name).orElse(String.valueOf(index)),
                            egress,
                            switchPorts.get(index),
                            mac);
                }));
        SensorState state = sensors.computeIfAbsent(name, any -> new SensorState());
        boolean repeated = report.session.equals(state.session) && report.sequence <= state.sequence;
        state.status = new SensorStatus(name, true, now, report.lost, report.tasks);
        if (repeated) {
            return;
        }
        state.session = report.session;
        state.sequence = report.sequence;
        task.ifPresent(own -> {
            payloads.accept(lines.payloads);
            if (own.method == MonitoringTask.Method.COUPONS) {
                heavy.add(lines.flows, report.interval, own.intervalSeconds, now);
            }
            if (own.feedsHistory()) {
                flows.accept(lines.flows.stream()
                        .filter(flow -> inScope.test((SensorPoint) flow.observationPoint))
                        .collect(Collectors.toList()));
            } else if (!lines.flows.isEmpty()) {
                state.addResults(
                        own.name, report.interval, Lists.transform(lines.flows, flow -> result(name, own, flow)));
            }
        });
    }

    public synchronized List<TaskResult> results(String task) {
        return BY_SIZE.reverse()
                .sortedCopy(Iterables.concat(
                        Iterables.transform(sensors.values(), state -> state.results.getOrDefault(task, List.of()))));
    }

    public synchronized void forgetResults(String task) {
        sensors.values().forEach(state -> state.results.remove(task));
    }

    /** Takes the names that have a token, and forgets the others. */
    public synchronized List<SensorStatus> list(Set<String> names, long now) {
        sensors.keySet().retainAll(names);
        return names.stream()
                .sorted()
                .map(name -> {
                    SensorStatus last = sensors.containsKey(name)
                            ? sensors.get(name).status
                            : new SensorStatus(name, false, 0, 0, List.of());
                    return new SensorStatus(
                            name, now - last.lastSeen < SILENCE_MILLIS, last.lastSeen, last.lost, last.tasks);
                })
                .collect(Collectors.toList());
    }

    public static Stream<String> warnings(SensorStatus sensor) {
        if (!sensor.alive) {
            return Stream.of("the sensor " + sensor.name + " has stopped reporting")
                    .filter(any -> sensor.lastSeen > 0);
        }
        return sensor.tasks.stream()
                .flatMap(task -> troubleOf(task).stream()
                        .map(trouble -> "on the sensor " + sensor.name + ", the task " + SafeText.printable(task.name)
                                + " " + trouble));
    }

    private static Optional<String> troubleOf(SensorReport.TaskState task) {
        if (!task.error.isEmpty()) {
            return Optional.of("does not run: " + SafeText.printable(task.error));
        }
        if (!task.capture.isEmpty() && task.interfaces == 0) {
            return Optional.of("watches no interface; see the sensor's log");
        }
        return Optional.of("could not count or decode all flows of its last interval; raise its size")
                .filter(any -> task.incomplete);
    }

    private static TaskResult result(String sensor, MonitoringTask task, FlowRecord flow) {
        SensorPoint point = (SensorPoint) flow.observationPoint;
        return new TaskResult(
                sensor,
                point.interfaceName,
                point.egress ? "out" : "in",
                (flow.start + flow.durationMicros) / 1_000,
                task.fields.contains(KeyField.PROTOCOL) ? flow.protocol : null,
                task.fields.contains(KeyField.SOURCE) ? flow.source : null,
                task.fields.contains(KeyField.SOURCE_PORT) ? flow.sourcePort : null,
                task.fields.contains(KeyField.DESTINATION) ? flow.destination : null,
                task.fields.contains(KeyField.DESTINATION_PORT) ? flow.destinationPort : null,
                flow.packets,
                flow.bytes);
    }

    private static final class SensorState {
        final Map<String, List<TaskResult>> results = new HashMap<>();
        private final Map<String, Long> intervals = new HashMap<>();
        SensorStatus status;
        String session;
        long sequence;

        void addResults(String task, long interval, List<TaskResult> more) {
            boolean same = Objects.equals(intervals.put(task, interval), interval);
            results.put(
                    task,
                    BY_SIZE.greatestOf(
                            Iterables.concat(same ? results.getOrDefault(task, List.of()) : List.of(), more),
                            MAX_RESULTS));
        }
    }
}
