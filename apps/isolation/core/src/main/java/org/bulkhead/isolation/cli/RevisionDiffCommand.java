package org.bulkhead.isolation.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.review.PolicyDiff;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "revision-diff", description = "Shows what a revision of the policy changed")
public final class RevisionDiffCommand extends ShellCommand {
    @Option(name = "--since", description = "Compare it with this revision, and not with the one before")
    private String since;

    @Argument(name = "number", description = "The revision", required = true)
    private String number;

    @Override
    protected void run() {
        List<PolicyDiff.Difference> found =
                IsolationRequests.differences(service(IsolationService.class).history(), number, since);
        List<String> lines = new ArrayList<>();
        for (PolicyDiff.Difference difference : found) {
            lines.add(difference.change + " " + difference.section
                    + difference.name.map(name -> " " + name).orElse(""));
            difference.before.ifPresent(value -> lines.add("- " + value));
            difference.after.ifPresent(value -> lines.add("+ " + value));
        }
        print(Map.of("differences", found), lines);
    }
}
