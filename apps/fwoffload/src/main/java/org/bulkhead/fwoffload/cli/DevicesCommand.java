package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "fwoffload", name = "devices", description = "Lists each device's firewall")
public final class DevicesCommand extends PageCommand {
    public DevicesCommand() {
        super("devices", "address", "firewall", "connections");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(OffloadService.class).devices(query);
    }
}
