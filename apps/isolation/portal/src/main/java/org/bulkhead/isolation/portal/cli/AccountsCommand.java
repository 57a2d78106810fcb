package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "isolation", name = "accounts", description = "Lists the portal's local accounts")
public final class AccountsCommand extends PageCommand {
    public AccountsCommand() {
        super("accounts", "name", "displayName", "groups", "disabled");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return PortalCommand.portal().accounts.list(query);
    }
}
