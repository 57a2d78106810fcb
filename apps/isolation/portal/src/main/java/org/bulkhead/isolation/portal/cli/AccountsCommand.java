package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.AccountInfo;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "accounts", description = "Lists the portal's local accounts")
public final class AccountsCommand extends ListCommand<AccountInfo> {
    public AccountsCommand() {
        super("accounts", "name", "displayName", "groups", "disabled");
    }

    @Override
    protected Iterable<AccountInfo> rows() {
        return PortalCommand.portal().accounts().list()::iterator;
    }
}
