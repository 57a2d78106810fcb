package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "revoke", description = "Ends a grant and cuts the connections that rest on it")
public final class RevokeCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The grant", required = true)
    @Completion(IsolationCompleters.GrantCompleter.class)
    private String id;

    @Override
    protected void run() {
        print(service(IsolationService.class).revoke(id, actingAs(Role.HELPDESK)), "Revoked " + id);
    }
}
