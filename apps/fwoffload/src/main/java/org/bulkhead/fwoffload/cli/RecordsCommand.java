package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "records", description = "Lists the connections that ended, newest first")
public final class RecordsCommand extends ListCommand<InspectedConnection> {
    public RecordsCommand() {
        super(
                "records",
                "ended",
                "protocol",
                "source",
                "sourcePort",
                "destination",
                "destinationPort",
                "firewallBytes",
                "bypassedBytes",
                "endCause");
    }

    @Override
    protected Iterable<InspectedConnection> rows() {
        return service(OffloadService.class).records()::iterator;
    }
}
