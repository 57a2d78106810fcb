package org.bulkhead.dosguard.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "dosguard", name = "status", description = "Shows the mode, the latest window and warnings")
public final class StatusCommand extends ShellCommand {
    @Override
    protected void run() {
        JsonNode status = service(DosguardService.class).status();
        List<String> lines = new ArrayList<>();
        for (JsonNode warning : status.get("warnings")) {
            lines.add("WARNING: " + warning.asText());
        }
        lines.add("mode: " + (status.at("/settings/observeOnly").asBoolean() ? "observing only" : "enforcing"));
        lines.add("mitigations: " + status.get("mitigations"));
        lines.add("pressure: " + status.get("pressure"));
        JsonNode latest = status.get("windows").path(status.get("windows").size() - 1);
        lines.add("new flows in the latest window: " + latest.path("flows").asInt());
        print(status, lines);
    }
}
