package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.AccountInfo;

@Service
@Command(scope = "isolation", name = "account-remove", description = "Deletes a local account, and ends its grants")
public final class AccountRemoveCommand extends PortalCommand {
    @Argument(name = "name", required = true, description = "The account")
    @Completion(AccountCompleter.class)
    private String name;

    @Override
    protected void run() {
        AccountInfo account = portal().accounts().delete(name, admin());
        print(account, "Deleted " + account.name);
    }
}
