package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;

@Service
@Command(scope = "isolation", name = "connections", description = "Lists the live connections")
public final class ConnectionsCommand extends ListCommand {
    public ConnectionsCommand() {
        super(
                "connections",
                "protocol",
                "source",
                "sourcePort",
                "destination",
                "port",
                "service",
                "basis",
                "until",
                "packets");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return Isolation.operations().connections(query);
    }
}
