package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;
import org.bulkhead.isolation.web.PolicyEditor.Section;

@Service
@Command(
        scope = "isolation",
        name = "service-remove",
        description = "Removes a service, with its grants and connections")
public final class ServiceRemoveCommand extends PolicyChangeCommand {
    @Argument(index = 0, name = "name", description = "The service", required = true)
    @Completion(IsolationCompleters.ServiceCompleter.class)
    private String name;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        return policy.remove(Section.SERVICES, name);
    }
}
