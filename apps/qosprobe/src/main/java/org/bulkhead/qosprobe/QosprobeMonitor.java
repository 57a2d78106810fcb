package org.bulkhead.qosprobe;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.northbound.api.HealthReporter;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.qosprobe.run.DefaultQosprobeService;
import org.bulkhead.qosprobe.run.RunScheduler;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What Prometheus and the doctor learn of qosprobe. */
@Component(immediate = true)
public final class QosprobeMonitor implements HealthReporter {
    @Reference
    RunScheduler service;

    @Reference
    DefaultQosprobeService results;

    @Override
    public String app() {
        return "qosprobe";
    }

    @Override
    public void report(HealthReport report) {
        JsonNode status = service.status();
        report.warningsOf(status);
        report.gauge("runs", "Runs that are under way.", status.get("running").asLong());
        report.gauge(
                "agent_up",
                "Whether the agent of a measuring host calls in.",
                "agent",
                HealthReport.byRow(
                        service.endpoints(Map.of()).get("endpoints"),
                        "name",
                        row -> row.get("online").asInt()));
        JsonNode profiles = results.profiles(Map.of("limit", Integer.toString(ListQuery.MAX_LIMIT)))
                .get("profiles");
        report.gauge(
                "profiles",
                "Probed switches, by whether their queues keep what they promise.",
                "fitness",
                Maps.toMap(
                        List.of("fit", "unfit", "unknown"),
                        fitness -> Streams.stream(profiles)
                                .filter(row -> row.get("fitness").asText().equals(fitness))
                                .count()));
    }
}
