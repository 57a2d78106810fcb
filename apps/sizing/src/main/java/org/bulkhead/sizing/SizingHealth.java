package org.bulkhead.sizing;

import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.bulkhead.sizing.api.ChainStatus;
import org.bulkhead.sizing.api.SizingService;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** sizing's metrics and warnings, for Prometheus and the doctor. */
@Component(immediate = true)
public final class SizingHealth implements HealthReporter {
    @Reference
    SizingService service;

    @Override
    public String app() {
        return "sizing";
    }

    @Override
    public void report(HealthReport report) {
        report.gauge(
                "chains_over_limit",
                "Chains whose latency is over their limit.",
                service.chains().stream()
                        .filter(chain -> chain.state == ChainStatus.State.OVER)
                        .count());
        service.status().warnings.forEach(report::warning);
    }
}
