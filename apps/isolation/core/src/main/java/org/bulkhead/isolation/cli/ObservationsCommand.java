package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;

@Service
@Command(scope = "isolation", name = "observations", description = "Lists what only audit mode let through")
public final class ObservationsCommand extends ListCommand {
    public ObservationsCommand() {
        super("observations", "protocol", "source", "destination", "port", "answered", "count", "last");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return Isolation.operations().observations(query);
    }
}
