package org.bulkhead.botdetect;

import java.util.Map;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.botdetect.api.BotdetectStatus;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** botdetect's metrics, for Prometheus and the doctor. */
@Component(immediate = true)
public final class BotdetectHealth implements HealthReporter {
    @Reference
    BotdetectService service;

    @Override
    public String app() {
        return "botdetect";
    }

    @Override
    public void report(HealthReport report) {
        BotdetectStatus status = service.status();
        report.gauge("hosts", "Hosts on the lists.", "verdict", Map.of("bot", status.bots, "suspect", status.suspects));
        report.counter("examined_flows", "Flow records from telemetry.", status.examinedFlows);
    }
}
