package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "isolation", name = "sessions", description = "Lists who is signed in to the portal")
public final class SessionsCommand extends PageCommand {
    public SessionsCommand() {
        super("sessions", "user", "binding", "browser", "created", "lastSeen");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return PortalCommand.portal().sessions(query);
    }
}
