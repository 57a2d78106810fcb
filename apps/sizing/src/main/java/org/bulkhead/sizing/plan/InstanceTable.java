package org.bulkhead.sizing.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.sizing.api.InstanceStatus;
import org.bulkhead.sizing.api.SizingReport;

/** The instances that each agent last reported. An instance's name begins with its agent's, so no agent can speak for another. */
public final class InstanceTable {
    private static final long SILENT_MILLIS = 10_000;

    private final Map<String, Map<String, InstanceStatus>> byAgent = new TreeMap<>();

    static String agentOf(String instance) {
        return instance.split("/", 2)[0];
    }

    static String localNameOf(String instance) {
        return instance.substring(instance.indexOf('/') + 1);
    }

    public List<InstanceStatus> all(long now) {
        return byAgent.values().stream()
                .flatMap(own -> own.values().stream())
                .filter(each -> now - each.lastHeard < SILENT_MILLIS)
                .collect(Collectors.toList());
    }

    Optional<InstanceStatus> find(String name, long now) {
        return Optional.ofNullable(byAgent.getOrDefault(agentOf(name), Map.of()).get(name))
                .filter(each -> now - each.lastHeard < SILENT_MILLIS);
    }

    InstanceStatus get(String name, long now) {
        return find(name, now)
                .orElseThrow(() -> ApiException.conflict(
                        "instance: no agent reports " + SafeText.quoted(name) + "; sizing:instances lists them"));
    }

    void update(String agent, SizingReport report, long now) {
        Map<String, InstanceStatus> own = new TreeMap<>();
        for (SizingReport.ReportedInstance each : report.instances) {
            String name = agent + "/" + each.name;
            own.put(
                    name,
                    new InstanceStatus(
                            name,
                            each.test,
                            Optional.ofNullable(each.cpuPercent),
                            each.usedPercent,
                            SafeText.printable(each.error),
                            SafeText.printable(report.placement),
                            now));
        }
        byAgent.put(agent, own);
    }
}
