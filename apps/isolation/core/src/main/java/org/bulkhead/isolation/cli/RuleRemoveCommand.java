package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.isolation.json.PolicyOperations;
import org.bulkhead.isolation.json.PolicyOperations.Section;

@Service
@Command(scope = "isolation", name = "rule-remove", description = "Removes a standing rule")
public final class RuleRemoveCommand extends PolicyChangeCommand {
    @Argument(index = 0, name = "name", description = "The rule", required = true)
    @Completion(RuleCompleter.class)
    private String name;

    @Override
    protected JsonNode change(PolicyOperations policy, Actor actor) {
        return policy.remove(Section.RULES, name, actor);
    }
}
