package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;
import org.bulkhead.isolation.json.PolicyOperations;
import org.bulkhead.isolation.json.PolicyOperations.Section;

@Service
@Command(scope = "isolation", name = "rule-set", description = "Adds a standing rule, or replaces the one of that name")
public final class RuleSetCommand extends PolicyChangeCommand {
    @Option(name = "--description", description = "What it is for")
    private String description;

    @Argument(index = 0, name = "name", description = "The rule", required = true)
    @Completion(RuleCompleter.class)
    private String name;

    @Argument(index = 1, name = "service", description = "The service that it opens", required = true)
    @Completion(ServiceCompleter.class)
    private String service;

    @Argument(index = 2, name = "from", description = "Addresses or prefixes", required = true, multiValued = true)
    @Completion(AddressCompleter.class)
    private List<String> from;

    @Override
    protected JsonNode change(PolicyOperations policy, Actor actor) {
        ObjectNode entry =
                Json.object().put("name", name).put("description", description).put("service", service);
        putAll(entry, "from", from);
        return policy.put(Section.RULES, name, Input.of(entry), actor);
    }
}
