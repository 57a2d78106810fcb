package org.bulkhead.common.ops;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.bulkhead.common.Watchdog;
import org.bulkhead.common.monitor.Monitored;
import org.bulkhead.common.monitor.Report;
import org.bulkhead.common.ops.doctor.Diagnosis;
import org.bulkhead.common.ops.doctor.Doctor;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRuleService;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks whichever apps there are how they are doing, for the doctor and for Prometheus. */
@Component(immediate = true, service = Health.class)
public final class Health {
    /** A check-up reads every rule, which is too much for every scrape. */
    private static final long DIAGNOSIS_MILLIS = 60_000;

    private static final Logger log = LoggerFactory.getLogger(Health.class);

    @Reference
    Doctor doctor;

    @Reference
    ServiceComponentRuntime runtime;

    @Reference
    DeviceService devices;

    @Reference
    FlowRuleService flows;

    @Reference
    volatile List<Monitored> monitored;

    private volatile Diagnosis latest;

    public Diagnosis diagnose() {
        return diagnose(reports());
    }

    /** In Prometheus's text format. */
    public String metrics() {
        Map<String, Report> reports = reports();
        Diagnosis diagnosis = latest;
        if (diagnosis == null || Math.abs(System.currentTimeMillis() - diagnosis.time) > DIAGNOSIS_MILLIS) {
            diagnosis = diagnose(reports);
        }
        Report all = new Report("bulkhead");
        all.gauge(
                "app_up",
                "Whether an active app has started and answers.",
                "app",
                Maps.toMap(new Managers(runtime).apps(), app -> reports.containsKey(app) ? 1 : 0));
        all.gauge(
                "app_warnings",
                "The warnings in an app's status.",
                "app",
                Maps.transformValues(reports, report -> report.warnings().size()));
        all.gauge("doctor_problems", "The doctor's problems, at most a minute old.", "check", diagnosis.problems());
        all.gauge("doctor_warnings", "The doctor's warnings, at most a minute old.", "check", diagnosis.warnings());
        reportController(all);
        return all.metrics() + reports.values().stream().map(Report::metrics).collect(Collectors.joining());
    }

    private void reportController(Report all) {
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

    private Diagnosis diagnose(Map<String, Report> reports) {
        Diagnosis diagnosis = doctor.examine(
                reports, Sets.difference(new Managers(runtime).apps(), reports.keySet()), System.currentTimeMillis());
        latest = diagnosis;
        return diagnosis;
    }

    private Map<String, Report> reports() {
        Map<String, Report> reports = new TreeMap<>();
        for (Monitored app : monitored) {
            Report report = new Report("bulkhead_" + app.app());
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
