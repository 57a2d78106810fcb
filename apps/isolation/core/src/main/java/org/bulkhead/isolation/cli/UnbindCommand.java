package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.BindingView;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(
        scope = "isolation",
        name = "unbind",
        description = "Forgets a device, which ends its grants and frees its addresses")
public final class UnbindCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The binding", required = true)
    @Completion(IsolationCompleters.BindingCompleter.class)
    private String id;

    @Override
    protected void run() {
        IsolationService isolation = service(IsolationService.class);
        print(BindingView.of(isolation.unbind(id, actingAs(Role.HELPDESK)), isolation.policy()), "Unbound " + id);
    }
}
