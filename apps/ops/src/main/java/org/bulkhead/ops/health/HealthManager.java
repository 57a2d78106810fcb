package org.bulkhead.ops.health;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.bulkhead.ops.doctor.Diagnosis;
import org.bulkhead.ops.doctor.Doctor;
import org.bulkhead.ops.doctor.DoctorFinding;
import org.bulkhead.runtime.api.AppComponents;
import org.bulkhead.runtime.api.Watchdog;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRuleService;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/** Asks whichever apps there are how they are doing, for the doctor and for Prometheus. */
@Component(immediate = true, service = HealthManager.class)
@Slf4j
public final class HealthManager {
    /** A diagnosis reads every rule, which is too much for every scrape. */
    private static final long DIAGNOSIS_MILLIS = 60_000;

    @Reference
    Doctor doctor;

    @Reference
    ServiceComponentRuntime runtime;

    @Reference
    DeviceService devices;

    @Reference
    FlowRuleService flows;

    @Reference
    volatile List<HealthReporter> monitored;

    private volatile Diagnosis latest;

    public Diagnosis diagnose() {
        return diagnose(reports());
    }

    /** In Prometheus's text format. */
    public String metrics() {
        Map<String, HealthReport> reports = reports();
        Diagnosis diagnosis = latest;
        if (diagnosis == null || Math.abs(System.currentTimeMillis() - diagnosis.time) > DIAGNOSIS_MILLIS) {
            diagnosis = diagnose(reports);
        }
        HealthReport all = new HealthReport("bulkhead");
        all.gauge(
                "app_up",
                "Whether an active app has started and answers.",
                "app",
                Maps.toMap(new AppComponents(runtime).apps(), app -> reports.containsKey(app) ? 1 : 0));
        all.gauge(
                "app_warnings",
                "The warnings in an app's status.",
                "app",
                Maps.transformValues(reports, report -> report.warnings().size()));
        all.gauge(
                "doctor_problems",
                "The doctor's problems, at most a minute old.",
                "check",
                diagnosis.count(DoctorFinding.Severity.PROBLEM));
        all.gauge(
                "doctor_warnings",
                "The doctor's warnings, at most a minute old.",
                "check",
                diagnosis.count(DoctorFinding.Severity.WARNING));
        reportController(all);
        return all.metrics()
                + reports.values().stream().map(HealthReport::metrics).collect(Collectors.joining());
    }

    private void reportController(HealthReport all) {
        List<DeviceId> switches =
                Streams.stream(devices.getDevices()).map(Device::id).collect(Collectors.toList());
        all.gauge(
                "switch_up",
                "Whether a switch is connected.",
                "switch",
                Maps.toMap(switches, id -> devices.isAvailable(id) ? 1 : 0));
        all.gauge(
                "switch_rules",
                "The rules of all apps on a switch.",
                "switch",
                Maps.toMap(switches, flows::getFlowRuleCount));
        Runtime jvm = Runtime.getRuntime();
        all.gauge("heap_used_bytes", "The controller's heap in use.", jvm.totalMemory() - jvm.freeMemory());
        all.gauge("heap_limit_bytes", "The most that the controller's heap may grow to.", jvm.maxMemory());
        all.counter("thread_failures", "Threads of the apps that died or got stuck.", Watchdog.failures());
        all.gauge(
                "threads",
                "The controller's threads.",
                ManagementFactory.getThreadMXBean().getThreadCount());
    }

    private Diagnosis diagnose(Map<String, HealthReport> reports) {
        Diagnosis diagnosis = doctor.examine(
                reports,
                Sets.difference(new AppComponents(runtime).apps(), reports.keySet()),
                System.currentTimeMillis());
        latest = diagnosis;
        return diagnosis;
    }

    private Map<String, HealthReport> reports() {
        Map<String, HealthReport> reports = new TreeMap<>();
        for (HealthReporter app : monitored) {
            HealthReport report = new HealthReport("bulkhead_" + app.app());
            try {
                app.report(report);
                reports.put(app.app(), report);
            } catch (RuntimeException e) {
                log.error("{} gave no report: {}", app.app(), e.toString());
            }
        }
        return reports;
    }
}
