package org.bulkhead.isolation.portal.cli;

import java.util.Map;
import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;

@Service
@Command(
        scope = "isolation",
        name = "accounts-export",
        description = "Prints the local accounts as CSV, without passwords")
public final class AccountsExportCommand extends PortalCommand {
    @Override
    protected void run() {
        String csv = portal().accounts().exportCsv();
        print(Map.of("csv", csv), csv.lines().collect(Collectors.toList()));
    }
}
