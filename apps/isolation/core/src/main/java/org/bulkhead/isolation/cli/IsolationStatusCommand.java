package org.bulkhead.isolation.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.IsolationStatus;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;

@Service
@Command(scope = "isolation", name = "status", description = "Shows counts, table use and warnings")
public final class IsolationStatusCommand extends ShellCommand {

    @Override
    protected void run() {
        IsolationStatus status = service(IsolationService.class).status();
        List<String> lines = new ArrayList<>();
        status.warnings.forEach(warning -> lines.add("WARNING: " + warning));
        lines.addAll(TextTable.numbers(status));
        lines.add("");
        lines.addAll(TextTable.of(status.tables, List.of("switch", "connected", "pipeline", "rules", "capacity")));
        print(status, lines);
    }
}
