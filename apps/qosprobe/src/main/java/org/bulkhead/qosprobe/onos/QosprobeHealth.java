package org.bulkhead.qosprobe.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.api.QosprobeStatus;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** qosprobe's metrics and warnings, for Prometheus and the doctor. */
@Component(immediate = true)
public final class QosprobeHealth implements HealthReporter {
    @Reference
    QosprobeService service;

    @Override
    public String app() {
        return "qosprobe";
    }

    @Override
    public void report(HealthReport report) {
        QosprobeStatus status = service.status();
        status.warnings.forEach(report::warning);
        report.gauge("runs", "Runs that are under way.", status.running);
        Map<String, Integer> online = service.endpoints().stream()
                .collect(Collectors.toMap(agent -> agent.name, agent -> agent.online ? 1 : 0));
        report.gauge("agent_up", "Whether the agent of a measuring host calls in.", "agent", online);
        Map<String, Integer> counts = new HashMap<>(Map.of("fit", 0, "unfit", 0, "unknown", 0));
        service.profiles().forEach(profile -> counts.merge(profile.fitness, 1, Integer::sum));
        report.gauge("profiles", "Probed switches, by whether their queues keep what they promise.", "fitness", counts);
    }
}
