package org.bulkhead.dosguard.onos;

import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.DosguardStatus;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.onosproject.net.device.DeviceService;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What Prometheus and the doctor learn of dosguard. */
@Component(immediate = true)
public final class DosguardHealth implements HealthReporter {
    @Reference
    DosguardService service;

    @Reference
    DeviceService devices;

    @Override
    public String app() {
        return "dosguard";
    }

    @Override
    public void report(HealthReport report) {
        DosguardStatus status = service.status();
        status.warnings.forEach(report::warning);
        if (status.settings.observeOnly) {
            report.warning("observeOnly is set, so floods are recorded and not stopped");
        }
        if (status.settings.tableSize > 0) {
            devices.getDevices().forEach(device -> report.tableCapacity(device.id(), status.settings.tableSize));
        }
        report.counter("flows", "New flows that were counted.", status.flows);
        report.counter("incidents", "Floods that were found.", status.incidents);
        report.gauge("mitigations", "Floods that are going on.", status.mitigations);
        report.gauge(
                "load_ratio",
                "The highest share of its threshold that a sender has reached.",
                status.latestWindow().load);
        report.gauge("pressure", "Whether senders are held to a fair share.", status.pressure ? 1 : 0);
        report.gauge("observing", "Whether floods are only recorded.", status.settings.observeOnly ? 1 : 0);
    }
}
