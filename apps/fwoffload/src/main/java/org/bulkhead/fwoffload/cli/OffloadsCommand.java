package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "fwoffload", name = "offloads", description = "Lists the connections that bypass their firewall")
public final class OffloadsCommand extends PageCommand {
    public OffloadsCommand() {
        super(
                "offloads",
                "protocol",
                "source",
                "sourcePort",
                "destination",
                "destinationPort",
                "service",
                "bytesPerSecond",
                "bypassedBytes");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(OffloadService.class).offloads(query);
    }
}
