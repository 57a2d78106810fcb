package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;

@Service
@Command(scope = "isolation", name = "account-remove", description = "Deletes a local account, and ends its grants")
public final class AccountRemoveCommand extends PortalCommand {
    @Argument(name = "name", required = true, description = "The account")
    @Completion(AccountCompleter.class)
    private String name;

    @Override
    protected void run() {
        JsonNode account = portal().accounts.delete(name, admin());
        print(account, "Deleted " + account.get("name").asText());
    }
}
