package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;

@Service
@Command(scope = "isolation", name = "grants", description = "Lists the grants in force")
public final class GrantsCommand extends ListCommand {
    public GrantsCommand() {
        super("grants", "id", "address", "service", "user", "grantedBy", "expires");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return Isolation.operations().grants(query);
    }
}
