package org.bulkhead.dosguard.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "dosguard", name = "incidents", description = "Lists past and present mitigations")
public final class IncidentsCommand extends PageCommand {
    public IncidentsCommand() {
        super("incidents", "id", "started", "port", "action", "signal", "rate", "packets", "endedBy");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(DosguardService.class).incidents(query);
    }
}
