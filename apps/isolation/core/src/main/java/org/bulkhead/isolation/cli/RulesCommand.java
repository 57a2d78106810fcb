package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.policy.RuleDocument;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "rules", description = "Lists the policy's standing rules")
public final class RulesCommand extends ListCommand<RuleDocument> {
    public RulesCommand() {
        super("rules", "name", "from", "service", "services", "description");
    }

    @Override
    protected List<RuleDocument> rows() {
        return service(IsolationService.class).policy().document.rules;
    }
}
