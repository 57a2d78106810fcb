package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "fwoffload", name = "firewalls", description = "Lists the pool")
public final class FirewallsCommand extends PageCommand {
    public FirewallsCommand() {
        super("firewalls", "name", "state", "drained", "load", "devices", "connections", "inside", "outside");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(OffloadService.class).firewalls(query);
    }
}
