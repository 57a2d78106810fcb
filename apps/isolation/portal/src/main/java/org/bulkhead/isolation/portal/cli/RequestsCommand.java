package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "isolation", name = "requests", description = "Lists users' requests for approval")
public final class RequestsCommand extends PageCommand {
    public RequestsCommand() {
        super("requests", "id", "user", "service", "seconds", "state", "closedBy", "reason");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return PortalCommand.portal().requests(query);
    }
}
