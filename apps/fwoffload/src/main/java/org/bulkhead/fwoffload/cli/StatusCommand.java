package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "status", description = "Shows the policy, the traffic and warnings")
public final class StatusCommand extends ShellCommand {
    @Override
    protected void run() {
        JsonNode status = service(OffloadService.class).status();
        List<String> lines = new ArrayList<>();
        status.get("warnings").forEach(warning -> lines.add("WARNING: " + warning.asText()));
        lines.add("policy: " + status.at("/settings/policy").asText());
        lines.add("connections: " + status.get("connections") + ", of which " + status.get("offloads") + " offloaded");
        lines.add("bytes through firewalls: " + status.at("/traffic/firewallBytes"));
        lines.add("bytes past them: " + status.at("/traffic/bypassedBytes"));
        lines.add("sFlow samples: " + status.at("/sflow/samples"));
        print(status, lines);
    }
}
