package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.cli.Table;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;

@Service
@Command(
        scope = "isolation",
        name = "trace",
        description = "Explains what would become of a connection, and sends nothing")
public final class TraceCommand extends ShellCommand {
    @Option(name = "--protocol", description = "tcp (the default), udp or icmp")
    @Completion(ProtocolCompleter.class)
    private String protocol;

    @Option(name = "--source-port", description = "The client's port, which decides among equal paths")
    private String sourcePort;

    @Argument(index = 0, name = "source", description = "The client's address", required = true)
    @Completion(AddressCompleter.class)
    private String source;

    @Argument(index = 1, name = "destination", description = "The server's address", required = true)
    @Completion(AddressCompleter.class)
    private String destination;

    @Argument(index = 2, name = "port", description = "The server's port; none for icmp")
    private String port;

    @Override
    protected void run() {
        JsonNode trace = Isolation.operations()
                .trace(Input.of(Json.object()
                        .put("source", source)
                        .put("destination", destination)
                        .put("protocol", protocol)
                        .put("port", port)
                        .put("sourcePort", sourcePort)));
        List<String> lines = new ArrayList<>();
        lines.add(trace.get("verdict").asText() + ": " + trace.get("reason").asText());
        if (trace.hasNonNull("obstacle")) {
            lines.add("but it would not get through: " + trace.get("obstacle").asText());
        }
        if (trace.hasNonNull("firewall")) {
            lines.add("through the firewall " + trace.get("firewall").asText());
        }
        trace.get("warnings").forEach(warning -> lines.add("warning: " + warning.asText()));
        if (trace.get("path").size() > 0) {
            lines.add("");
            lines.addAll(Table.of(trace.get("path"), List.of("switch", "in", "out")));
            lines.add("");
            lines.addAll(Table.of(trace.get("rules"), List.of("switch", "priority", "match", "actions")));
        }
        print(trace, lines);
    }
}
