package org.bulkhead.fwoffload.onos;

import com.google.common.collect.Maps;
import java.util.Map;
import org.bulkhead.fwoffload.api.BypassTableUse;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What Prometheus and the doctor learn of fwoffload. */
@Component(immediate = true)
public final class OffloadHealth implements HealthReporter {
    @Reference
    OffloadService service;

    @Override
    public String app() {
        return "fwoffload";
    }

    @Override
    public void report(HealthReport report) {
        OffloadStatus status = service.status();
        status.warnings.forEach(report::warning);
        report.gauge("connections", "Open connections that a firewall has accepted.", status.connections);
        report.gauge("offloads", "Connections on a bypass.", status.offloads);
        report.counter(
                "bytes",
                "Bytes through the firewalls, and past them.",
                "path",
                Map.of("firewall", status.traffic.firewallBytes, "bypass", status.traffic.bypassedBytes));
        report.counter("sflow_samples", "Samples that switches sent.", status.sflow.samples);

        Map<String, FirewallStatus> firewalls = Maps.uniqueIndex(service.firewalls(), firewall -> firewall.name);
        report.gauge(
                "firewall_up",
                "Whether a firewall is plugged in and its agent reports.",
                "firewall",
                Maps.transformValues(firewalls, firewall -> firewall.state == FirewallStatus.State.ALIVE ? 1 : 0));
        report.gauge(
                "firewall_connections",
                "Open connections of a firewall.",
                "firewall",
                Maps.transformValues(firewalls, firewall -> firewall.connections));

        Map<String, BypassTableUse> tables = Maps.uniqueIndex(service.tables(), table -> table.device);
        report.gauge(
                "rules", "Bypass rules on a switch.", "switch", Maps.transformValues(tables, table -> table.rules));
        report.gauge(
                "rule_budget",
                "The bypass rules that a switch may have.",
                "switch",
                Maps.transformValues(tables, table -> table.budget));
    }
}
