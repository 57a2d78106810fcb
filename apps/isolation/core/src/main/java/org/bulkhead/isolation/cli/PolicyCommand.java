package org.bulkhead.isolation.cli;

import java.util.Map;
import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.UserDocument;

@Service
@Command(scope = "isolation", name = "policy", description = "Prints the policy")
public final class PolicyCommand extends ShellCommand {
    @Option(name = "--etag", description = "Print only its ETag, for --if-match")
    private boolean etag;

    @Option(name = "--yaml", description = "Print it as YAML")
    private boolean yaml;

    @Option(name = "--revision", description = "Print this revision's instead")
    private String revision;

    @Override
    protected void run() {
        IsolationService isolation = service(IsolationService.class);
        Policy policy = revision == null
                ? isolation.policy()
                : isolation.history().policyAt(IsolationRequests.revisionNumber("--revision", revision));
        if (etag) {
            print(Map.of("etag", policy.etag), policy.etag);
        } else if (yaml) {
            print(policy.document, UserDocument.toYaml(policy.document).lines().collect(Collectors.toList()));
        } else {
            print(policy.document);
        }
    }
}
