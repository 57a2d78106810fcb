package org.bulkhead.isolation.portal.cli;

import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.runtime.api.Json;

@Service
@Command(
        scope = "isolation",
        name = "accounts-export",
        description = "Prints the local accounts as CSV, without passwords")
public final class AccountsExportCommand extends PortalCommand {
    @Override
    protected void run() {
        String csv = portal().accounts.exportCsv();
        print(Json.object().put("csv", csv), csv.lines().collect(Collectors.toList()));
    }
}
