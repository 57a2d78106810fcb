package org.bulkhead.ops.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.ops.health.HealthManager;

@Service
@Command(scope = "bulkhead", name = "metrics", description = "Prints the metrics that Prometheus scrapes")
public final class MetricsCommand extends ShellCommand {
    @Override
    protected void run() {
        List<String> lines = service(HealthManager.class).metrics().lines().collect(Collectors.toList());
        Map<String, Double> values = new LinkedHashMap<>();
        lines.stream().filter(line -> !line.startsWith("#")).forEach(line -> {
            int gap = line.lastIndexOf(' ');
            values.put(line.substring(0, gap), Double.parseDouble(line.substring(gap + 1)));
        });
        print(Map.of("metrics", values), lines);
    }
}
