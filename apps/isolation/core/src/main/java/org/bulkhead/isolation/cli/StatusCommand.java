package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.cli.Table;

@Service
@Command(scope = "isolation", name = "status", description = "Shows counts, table use and warnings")
public final class StatusCommand extends ShellCommand {
    @Override
    protected void run() {
        JsonNode status = Isolation.operations().status();
        List<String> lines = new ArrayList<>();
        status.get("warnings").forEach(warning -> lines.add("WARNING: " + warning.asText()));
        status.fields().forEachRemaining(field -> {
            if (field.getValue().isNumber()) {
                lines.add(field.getKey() + ": " + field.getValue());
            }
        });
        lines.add("");
        lines.addAll(Table.of(status.get("tables"), List.of("switch", "connected", "rules", "capacity")));
        print(status, lines);
    }
}
