package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;
import org.bulkhead.fwoffload.api.OffloadService;

@Service
@Command(scope = "fwoffload", name = "offloads", description = "Lists the connections that bypass their firewall")
public final class OffloadsCommand extends ListCommand {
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
