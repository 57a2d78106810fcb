package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;
import org.bulkhead.isolation.json.PolicyOperations.Section;

@Service
@Command(scope = "isolation", name = "services", description = "Lists the policy's services")
public final class ServicesCommand extends ListCommand {
    public ServicesCommand() {
        super("services", "name", "addresses", "protocols", "ports", "attachment", "router", "groups", "approvers");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return Isolation.policy().list(Section.SERVICES, query);
    }
}
