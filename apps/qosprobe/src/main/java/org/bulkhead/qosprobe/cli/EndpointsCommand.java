package org.bulkhead.qosprobe.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.PageCommand;
import org.bulkhead.qosprobe.run.RunScheduler;

@Service
@Command(scope = "qosprobe", name = "endpoints", description = "Lists where the agents' hosts are plugged in")
public final class EndpointsCommand extends PageCommand {
    public EndpointsCommand() {
        super("endpoints", "name", "online", "busy", "address", "mac", "port");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(RunScheduler.class).endpoints(query);
    }
}
