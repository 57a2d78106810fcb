package org.bulkhead.isolation.portal;

import com.fasterxml.jackson.databind.JsonNode;
import org.bulkhead.isolation.portal.admin.DefaultPortalService;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What Prometheus and the doctor learn of the portal. */
@Component(immediate = true)
public final class PortalMonitor implements HealthReporter {
    @Reference
    DefaultPortalService service;

    @Override
    public String app() {
        return "portal";
    }

    @Override
    public void report(HealthReport report) {
        JsonNode status = service.status();
        report.warningsOf(status);
        report.gauge("accounts", "Local accounts.", status.get("accounts").asLong());
        report.gauge(
                "sessions",
                "Users signed in, once for each browser.",
                status.get("sessions").asLong());
        report.gauge(
                "pending_requests",
                "Requests that wait for an approver.",
                status.get("pendingRequests").asLong());
    }
}
