package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "fwoffload", name = "tables", description = "Lists each switch's bypass rules and budget")
public final class TablesCommand extends PageCommand {
    public TablesCommand() {
        super("tables", "switch", "rules", "budget");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(OffloadService.class).tables(query);
    }
}
