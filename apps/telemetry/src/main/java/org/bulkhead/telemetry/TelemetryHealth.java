package org.bulkhead.telemetry;

import java.util.stream.Collectors;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.bulkhead.telemetry.api.TelemetryService;
import org.bulkhead.telemetry.api.TelemetryStatus;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Telemetry's metrics and warnings, for Prometheus and the doctor. */
@Component(immediate = true)
public final class TelemetryHealth implements HealthReporter {
    @Reference
    TelemetryService service;

    @Override
    public String app() {
        return "telemetry";
    }

    @Override
    public void report(HealthReport report) {
        TelemetryStatus status = service.status();
        status.warnings.forEach(report::warning);
        report.counter("observed_records", "Records from sensors and exporters.", status.observedRecords);
        report.counter("stored_records", "Merged records written to the history.", status.storedRecords);
        report.counter("losses", "Datagrams, sets and records that were dropped.", "cause", status.losses);
        report.gauge("history_bytes", "The size of the history on disk.", status.historyBytes);
        report.gauge(
                "sensor_up",
                "Whether a sensor reports.",
                "sensor",
                service.sensors().stream()
                        .collect(Collectors.toMap(sensor -> sensor.name, sensor -> sensor.alive ? 1 : 0)));
    }
}
