package org.bulkhead.dosguard;

import com.fasterxml.jackson.databind.JsonNode;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.onosproject.net.device.DeviceService;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What Prometheus and the doctor learn of dosguard. */
@Component(immediate = true)
public final class DosguardMonitor implements HealthReporter {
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
        JsonNode status = service.status();
        report.warningsOf(status);
        boolean observing = status.at("/settings/observeOnly").asBoolean();
        if (observing) {
            report.warning("observeOnly is set, so floods are recorded and not stopped");
        }
        int tableSize = status.at("/settings/tableSize").asInt();
        if (tableSize > 0) {
            devices.getDevices().forEach(device -> report.tableCapacity(device.id(), tableSize));
        }
        JsonNode latest = status.get("windows").path(status.get("windows").size() - 1);
        report.counter(
                "flows", "New flows that were counted.", status.get("flows").asLong());
        report.counter(
                "incidents", "Floods that were found.", status.get("incidents").asLong());
        report.gauge(
                "mitigations",
                "Floods that are going on.",
                status.get("mitigations").asLong());
        report.gauge(
                "load_ratio",
                "The highest share of its threshold that a sender has reached.",
                latest.path("load").asDouble());
        report.gauge(
                "pressure",
                "Whether senders are held to a fair share.",
                status.get("pressure").asInt());
        report.gauge("observing", "Whether floods are only recorded.", observing ? 1 : 0);
    }
}
