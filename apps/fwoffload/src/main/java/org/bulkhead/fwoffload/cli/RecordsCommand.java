package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "fwoffload", name = "records", description = "Lists the connections that ended, newest first")
public final class RecordsCommand extends PageCommand {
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
    protected JsonNode page(Map<String, String> query) {
        return service(OffloadService.class).records(query);
    }
}
