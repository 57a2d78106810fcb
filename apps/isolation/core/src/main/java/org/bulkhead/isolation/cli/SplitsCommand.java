package org.bulkhead.isolation.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.RoutingService;
import org.bulkhead.isolation.api.SplitStatus;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;

@Service
@Command(scope = "isolation", name = "splits", description = "Lists the traffic that is spread over several paths")
public final class SplitsCommand extends ShellCommand {
    @Override
    protected void run() {
        List<SplitStatus> splits = service(RoutingService.class).splits();
        List<String> lines =
                new ArrayList<>(splits.isEmpty() ? List.of("All traffic takes shortest paths.") : List.of());
        for (SplitStatus split : splits) {
            lines.add(split.traffic + " from " + split.from + " to " + split.to + ": " + split.reason);
            lines.addAll(TextTable.of(split.paths, List.of("buckets", "trunks")));
        }
        print(Map.of("splits", splits), lines);
    }
}
