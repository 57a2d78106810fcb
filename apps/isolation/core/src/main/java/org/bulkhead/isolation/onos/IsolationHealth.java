package org.bulkhead.isolation.onos;

import java.util.HashMap;
import java.util.Map;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.IsolationStatus;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.onosproject.net.DeviceId;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What Prometheus and the doctor learn of isolation. */
@Component(immediate = true)
public final class IsolationHealth implements HealthReporter {
    @Reference
    IsolationService service;

    @Override
    public String app() {
        return "isolation";
    }

    @Override
    public void report(HealthReport report) {
        IsolationStatus status = service.status();
        status.warnings.forEach(report::warning);
        report.gauge("bindings", "Devices that are bound to a port.", status.bindings);
        report.gauge("grants", "Grants in force.", status.grants);
        report.gauge("connections", "Connections that have a path.", status.connections);
        report.gauge(
                "quarantines", "Devices in quarantine.", service.quarantines().size());
        report.gauge(
                "audit_mode",
                "Whether some sources are in audit mode.",
                service.policy().auditMode.isEmpty() ? 0 : 1);
        report.counter("denials", "Packets that the policy did not allow.", status.denials);
        report.counter("refusals", "Allowed connections that got no path.", status.refusals);
        report.counter("malformed_frames", "Frames that could not be read.", status.malformedFrames);
        report.counter("shed_packets", "Packets dropped because too many were waiting.", status.shedPackets);
        report.counter(
                "missed_copies", "First packets of tracked connections that were not seen.", status.missedCopies);

        Map<DeviceId, Integer> rules = new HashMap<>();
        for (IsolationStatus.Table table : status.tables) {
            rules.put(table.device, table.rules);
            table.capacity.ifPresent(capacity -> report.tableCapacity(table.device, capacity));
        }
        report.gauge("rules", "The rules of isolation on a switch.", "switch", rules);
        report.gauge(
                "rule_capacity",
                "The rules that fit on a switch, if that is known.",
                "switch",
                report.tableCapacities());
    }
}
