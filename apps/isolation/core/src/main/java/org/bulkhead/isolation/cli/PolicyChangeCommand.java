package org.bulkhead.isolation.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;

/** A command that changes the policy, and prints what that did. */
public abstract class PolicyChangeCommand extends ShellCommand {
    @Option(name = "--dry-run", description = "Only show what it would do")
    private boolean dryRun;

    @Option(name = "--if-match", description = "Refuse unless this is the policy's ETag")
    private String ifMatch;

    protected abstract PolicyChangeView change(PolicyEditor policy);

    @Override
    protected final void run() {
        PolicyChangeView change = change(new PolicyEditor(service(IsolationService.class), ifMatch, dryRun, admin()));
        List<String> lines = new ArrayList<>();
        lines.add(dryRun ? "Dry run: nothing was changed." : "Applied. The ETag is now " + change.etag);
        lines.add("Connections cut: " + change.cutCount + ". Grants ended: " + change.endedGrantCount + ".");
        if (!change.cut.isEmpty()) {
            lines.addAll(TextTable.of(
                    change.cut, List.of("protocol", "source", "sourcePort", "destination", "port", "service")));
        }
        list(lines, "Ended grants: " + change.endedGrantCount, change.endedGrants, "address", "service", "user");
        list(
                lines,
                "Shortened grants: " + change.shortenedGrantCount,
                change.shortenedGrants,
                "address",
                "service",
                "user",
                "expires");
        list(
                lines,
                "Lapsed requests: " + change.lapsedRequestCount,
                change.lapsedRequests,
                "user",
                "service",
                "reason");
        change.warnings.forEach(warning -> lines.add("WARNING: " + warning));
        print(change, lines);
    }

    private static void list(List<String> lines, String title, List<?> rows, String... columns) {
        if (!rows.isEmpty()) {
            lines.add(title);
            lines.addAll(TextTable.of(rows, List.of(columns)));
        }
    }
}
