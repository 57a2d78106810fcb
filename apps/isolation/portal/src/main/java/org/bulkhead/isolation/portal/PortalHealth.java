package org.bulkhead.isolation.portal;

import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.isolation.portal.api.PortalStatus;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The portal's metrics and warnings, for Prometheus and the doctor. */
@Component(immediate = true)
public final class PortalHealth implements HealthReporter {
    @Reference
    PortalService service;

    @Override
    public String app() {
        return "portal";
    }

    @Override
    public void report(HealthReport report) {
        PortalStatus status = service.status();
        status.warnings.forEach(report::warning);
        report.gauge("accounts", "Local accounts.", status.accounts);
        report.gauge("sessions", "Users signed in, once for each browser.", status.sessions);
        report.gauge("pending_requests", "Requests that wait for an approver.", status.pendingRequests);
    }
}
