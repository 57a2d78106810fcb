package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "isolation", name = "extend", description = "Gives a grant a new end")
public final class ExtendCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The grant", required = true)
    @Completion(IsolationCompleters.GrantCompleter.class)
    private String id;

    @Argument(index = 1, name = "seconds", description = "How long from now it ends", required = true)
    private String seconds;

    @Override
    protected void run() {
        Grant grant = service(IsolationService.class)
                .extend(id, arguments(IsolationRequests.Extension.class).seconds, actingAs(Role.HELPDESK));
        print(grant, "Grant " + id + " lasts until " + Json.time(grant.expires));
    }
}
