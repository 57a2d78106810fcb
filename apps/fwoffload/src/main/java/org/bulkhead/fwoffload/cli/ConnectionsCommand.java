package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;
import org.bulkhead.fwoffload.api.OffloadService;

@Service
@Command(scope = "fwoffload", name = "connections", description = "Lists the open connections, heaviest first")
public final class ConnectionsCommand extends ListCommand {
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
