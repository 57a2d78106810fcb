package org.bulkhead.telemetry.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.telemetry.api.FlowQuery;
import org.bulkhead.telemetry.api.FlowSummary;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(scope = "telemetry", name = "top", description = "Shows the top talkers; by default, of the last hour")
public final class TopTalkersCommand extends ShellCommand {
    @Option(name = "--address", description = "An address or a prefix, at either end")
    private String address;

    @Option(name = "--user", description = "Only this user's flows")
    private String user;

    @Option(name = "--service", description = "Only flows to this service")
    private String service;

    @Option(name = "--since", description = "A time such as 2030-01-31T08:00:00Z")
    private String since;

    @Option(name = "--until", description = "The same")
    private String until;

    @Override
    protected void run() {
        Map<String, String> query = new HashMap<>();
        query.put("address", address);
        query.put("user", user);
        query.put("service", service);
        query.put("since", since);
        query.put("until", until);
        query.values().removeIf(Objects::isNull);
        FlowSummary summary = service(TelemetryService.class).summary(FlowQuery.of(query));
        List<String> columns = List.of("address", "name", "flows", "bytes");
        List<String> lines = new ArrayList<>(List.of(
                (summary.partial ? "The latest " : "") + summary.flows + " flows, " + summary.bytes + " bytes",
                "",
                "Sources"));
        lines.addAll(TextTable.of(Json.tree(summary.sources), columns));
        lines.addAll(List.of("", "Destinations"));
        lines.addAll(TextTable.of(Json.tree(summary.destinations), columns));
        print(summary, lines);
    }
}
