package org.bulkhead.fwoffload;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What Prometheus and the doctor learn of fwoffload. */
@Component(immediate = true)
public final class OffloadMonitor implements HealthReporter {
    @Reference
    OffloadService service;

    @Override
    public String app() {
        return "fwoffload";
    }

    @Override
    public void report(HealthReport report) {
        JsonNode status = service.status();
        report.warningsOf(status);
        report.gauge(
                "connections",
                "Open connections that a firewall has accepted.",
                status.get("connections").asLong());
        report.gauge(
                "offloads", "Connections on a bypass.", status.get("offloads").asLong());
        report.counter(
                "bytes",
                "Bytes through the firewalls, and past them.",
                "path",
                Map.of(
                        "firewall",
                        status.requiredAt("/traffic/firewallBytes").asLong(),
                        "bypass",
                        status.requiredAt("/traffic/bypassedBytes").asLong()));
        report.counter(
                "sflow_samples",
                "Samples that switches sent.",
                status.at("/sflow/samples").asLong());

        JsonNode firewalls = service.firewalls(Map.of()).get("firewalls");
        report.gauge(
                "firewall_up",
                "Whether a firewall is plugged in and its agent reports.",
                "firewall",
                HealthReport.byRow(
                        firewalls, "name", row -> row.get("state").asText().equals("alive") ? 1 : 0));
        report.gauge(
                "firewall_connections",
                "Open connections of a firewall.",
                "firewall",
                HealthReport.byRow(
                        firewalls, "name", row -> row.get("connections").asLong()));

        JsonNode tables = service.tables(Map.of()).get("tables");
        report.gauge(
                "rules",
                "Bypass rules on a switch.",
                "switch",
                HealthReport.byRow(tables, "switch", row -> row.get("rules").asLong()));
        report.gauge(
                "rule_budget",
                "The bypass rules that a switch may have.",
                "switch",
                HealthReport.byRow(tables, "switch", row -> row.get("budget").asLong()));
    }
}
