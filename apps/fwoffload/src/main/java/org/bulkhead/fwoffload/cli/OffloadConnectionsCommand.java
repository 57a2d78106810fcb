package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "connections", description = "Lists the open connections, heaviest first")
public final class OffloadConnectionsCommand extends ListCommand<InspectedConnection> {
    public OffloadConnectionsCommand() {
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
    protected List<InspectedConnection> rows() {
        return service(OffloadService.class).connections();
    }
}
