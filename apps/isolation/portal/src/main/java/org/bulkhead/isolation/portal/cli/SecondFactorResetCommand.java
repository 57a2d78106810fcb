package org.bulkhead.isolation.portal.cli;

import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.Role;

@Service
@Command(
        scope = "isolation",
        name = "second-factor-reset",
        description = "Removes a user's authenticator, and signs them out")
public final class SecondFactorResetCommand extends PortalCommand {
    @Argument(name = "name", required = true, description = "A local account or a user of the directory")
    @Completion(AccountCompleter.class)
    private String name;

    @Override
    protected void run() {
        portal().resetSecondFactor(name, actingAs(Role.HELPDESK));
        print(Map.of("name", name), name + " can set up a new authenticator");
    }
}
