package org.bulkhead.isolation.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.policy.RuleDocument;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;
import org.bulkhead.isolation.web.PolicyEditor.Section;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "isolation", name = "rule-set", description = "Adds a standing rule, or replaces the one of that name")
public final class RuleSetCommand extends PolicyChangeCommand {
    @Option(name = "--description", description = "What it is for")
    private String description;

    @Argument(index = 0, name = "name", description = "The rule", required = true)
    @Completion(IsolationCompleters.RuleCompleter.class)
    private String name;

    @Argument(
            index = 1,
            name = "service",
            description = "The services that it opens, with commas between",
            required = true)
    @Completion(IsolationCompleters.ServiceCompleter.class)
    private String service;

    @Argument(
            index = 2,
            name = "from",
            description = "Addresses, prefixes or $sets",
            required = true,
            multiValued = true)
    @Completion(IsolationCompleters.AddressCompleter.class)
    private List<String> from;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        Map<String, Object> rule = new HashMap<>(Map.of("name", name, "from", from, "services", service.split(",")));
        rule.put("description", description);
        return policy.put(Section.RULES, name, UserInput.of(Json.tree(rule)).as(RuleDocument.class));
    }
}
