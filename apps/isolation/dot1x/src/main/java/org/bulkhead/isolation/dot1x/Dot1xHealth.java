package org.bulkhead.isolation.dot1x;

import org.bulkhead.isolation.dot1x.api.Dot1xService;
import org.bulkhead.isolation.dot1x.api.Dot1xStatus;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The metrics and warnings of 802.1X, for Prometheus and the doctor. */
@Component(immediate = true)
public final class Dot1xHealth implements HealthReporter {
    @Reference
    Dot1xService service;

    @Override
    public String app() {
        return "dot1x";
    }

    @Override
    public void report(HealthReport report) {
        Dot1xStatus status = service.status();
        status.warnings.forEach(report::warning);
        report.gauge("sessions", "Devices that a RADIUS server has accepted.", status.sessions);
        report.counter(
                "shed_frames", "Frames and datagrams dropped because their sender sent too many.", status.shedFrames);
    }
}
