package org.bulkhead.isolation.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.VerificationView;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;

@Service
@Command(scope = "isolation", name = "verify", description = "Checks the switches' real rules against the policy")
public final class VerifyCommand extends ShellCommand {

    @Override
    protected void run() {
        VerificationView result =
                VerificationView.of(service(IsolationService.class).verify());
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                "%s rules make %s deliveries, %s of them against the policy",
                result.rules, result.deliveries, result.violationCount));
        result.unread.forEach(device -> lines.add("WARNING: " + device + " could not be read"));
        result.unverified.forEach(rule -> lines.add("UNVERIFIED: " + rule));
        if (!result.violations.isEmpty()) {
            lines.add("");
            lines.addAll(TextTable.of(result.violations, List.of("from", "to", "reason", "packets", "rules")));
        }
        print(result, lines);
    }
}
