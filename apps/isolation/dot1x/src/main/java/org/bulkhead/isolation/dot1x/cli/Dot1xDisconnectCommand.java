package org.bulkhead.isolation.dot1x.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.dot1x.api.Dot1xService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "dot1x-disconnect", description = "Ends a device's access until it signs in again")
public final class Dot1xDisconnectCommand extends ShellCommand {
    @Option(name = "--reauthenticate", description = "Only ask the server again; the device keeps its access meanwhile")
    private boolean reauthenticate;

    @Argument(name = "id", required = true, description = "The session")
    private String id;

    @Override
    protected void run() {
        Actor actor = actingAs(Role.HELPDESK);
        Dot1xService dot1x = service(Dot1xService.class);
        printFields(reauthenticate ? dot1x.reauthenticate(id, actor) : dot1x.disconnect(id, actor));
    }
}
