package org.bulkhead.telemetry.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.PageCommand;
import org.bulkhead.telemetry.api.FlowPages;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(
        scope = "telemetry",
        name = "flows",
        description = "Lists the history, latest first; narrow it with -w address=10.0.0.11")
public final class FlowsCommand extends PageCommand {
    public FlowsCommand() {
        super(
                "flows",
                "start",
                "user",
                "protocol",
                "source",
                "sourcePort",
                "destination",
                "destinationPort",
                "service",
                "packets",
                "bytes");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return FlowPages.page(service(TelemetryService.class), query);
    }
}
