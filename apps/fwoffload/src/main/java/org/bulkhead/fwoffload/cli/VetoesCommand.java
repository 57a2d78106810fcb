package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "fwoffload", name = "vetoes", description = "Lists the connections that must stay on their firewall")
public final class VetoesCommand extends PageCommand {
    public VetoesCommand() {
        super("vetoes", "protocol", "source", "sourcePort", "destination", "destinationPort", "by", "reason");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(OffloadService.class).vetoes(query);
    }
}
