package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;
import org.bulkhead.isolation.json.PolicyOperations.Section;

@Service
@Command(scope = "isolation", name = "rules", description = "Lists the policy's standing rules")
public final class RulesCommand extends ListCommand {
    public RulesCommand() {
        super("rules", "name", "from", "service", "description");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return Isolation.policy().list(Section.RULES, query);
    }
}
