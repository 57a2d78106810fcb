package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;

@Service
@Command(scope = "isolation", name = "user", description = "Looks a user and their groups up, as signing in would")
public final class UserCommand extends PortalCommand {
    @Argument(name = "name", required = true, description = "A local account or a user of the directory")
    @Completion(AccountCompleter.class)
    private String name;

    @Override
    protected void run() {
        printFields(portal().user(name));
    }
}
