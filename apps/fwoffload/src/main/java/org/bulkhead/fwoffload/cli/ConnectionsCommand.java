package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "fwoffload", name = "connections", description = "Lists the open connections, heaviest first")
public final class ConnectionsCommand extends PageCommand {
    public ConnectionsCommand() {
        super(
                "connections",
                "protocol",
                "source",
                "sourcePort",
                "destination",
                "destinationPort",
                "firewall",
                "state",
                "firewallBytes",
                "bypassedBytes");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(OffloadService.class).connections(query);
    }
}
