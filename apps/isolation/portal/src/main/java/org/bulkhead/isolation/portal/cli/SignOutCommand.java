package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.SignOutResult;
import org.bulkhead.northbound.api.Role;

@Service
@Command(scope = "isolation", name = "sign-out", description = "Ends a user's sessions and grants on all their devices")
public final class SignOutCommand extends PortalCommand {
    @Argument(name = "name", required = true, description = "A local account or a user of the directory")
    @Completion(AccountCompleter.class)
    private String name;

    @Override
    protected void run() {
        SignOutResult result = portal().signOut(name, actingAs(Role.HELPDESK));
        print(result, name + (result.wasSignedIn ? " is signed out" : " was not signed in"));
    }
}
