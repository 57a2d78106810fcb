package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.AccountRequest;
import org.bulkhead.northbound.api.Actor;

@Service
@Command(
        scope = "isolation",
        name = "account-add",
        description = "Adds a local account, and prints its one-time password")
public final class AccountAddCommand extends AccountCommand {
    @Argument(name = "name", required = true, description = "The name to sign in with")
    private String name;

    @Override
    protected void run() {
        Actor actor = admin();
        AccountRequest request = request();
        request.name = name;
        printFields(portal().accounts().create(request, actor));
    }
}
