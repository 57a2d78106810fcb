package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;
import org.bulkhead.isolation.web.PolicyEditor.Section;

@Service
@Command(scope = "isolation", name = "rule-remove", description = "Removes a standing rule")
public final class RuleRemoveCommand extends PolicyChangeCommand {
    @Argument(index = 0, name = "name", description = "The rule", required = true)
    @Completion(IsolationCompleters.RuleCompleter.class)
    private String name;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        return policy.remove(Section.RULES, name);
    }
}
