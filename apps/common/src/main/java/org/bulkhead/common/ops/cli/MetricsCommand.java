package org.bulkhead.common.ops.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.ops.Health;

@Service
@Command(scope = "bulkhead", name = "metrics", description = "Prints the metrics that Prometheus scrapes")
public final class MetricsCommand extends ShellCommand {
    @Override
    protected void run() {
        List<String> lines = service(Health.class).metrics().lines().collect(Collectors.toList());
        ObjectNode values = Json.object();
        lines.stream().filter(line -> !line.startsWith("#")).forEach(line -> {
            int gap = line.lastIndexOf(' ');
            values.put(line.substring(0, gap), Double.parseDouble(line.substring(gap + 1)));
        });
        print(Json.object().set("metrics", values), lines);
    }
}
