package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.cli.Table;

@Service
@Command(scope = "isolation", name = "verify", description = "Checks the switches' real rules against the policy")
public final class VerifyCommand extends ShellCommand {
    @Override
    protected void run() {
        JsonNode result = Isolation.operations().verify();
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                "%s rules make %s deliveries, %s of them against the policy",
                result.get("rules"), result.get("deliveries"), result.get("violationCount")));
        result.get("unread").forEach(device -> lines.add("WARNING: " + device.asText() + " could not be read"));
        result.path("unverified").forEach(rule -> lines.add("UNVERIFIED: " + rule.asText()));
        if (result.get("violations").size() > 0) {
            lines.add("");
            lines.addAll(Table.of(result.get("violations"), List.of("from", "to", "reason", "packets", "rules")));
        }
        print(result, lines);
    }
}
