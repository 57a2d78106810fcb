package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "offloads", description = "Lists the connections that bypass their firewall")
public final class OffloadsCommand extends ListCommand<InspectedConnection> {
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
    protected List<InspectedConnection> rows() {
        return service(OffloadService.class).offloads();
    }
}
