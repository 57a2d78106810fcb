package org.bulkhead.isolation.cli;

import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "policy", description = "Prints the policy")
public final class PolicyCommand extends ShellCommand {
    @Option(name = "--etag", description = "Print only its ETag, for --if-match")
    private boolean etag;

    @Override
    protected void run() {
        Policy policy = service(IsolationService.class).policy();
        if (etag) {
            print(Map.of("etag", policy.etag), policy.etag);
        } else {
            print(policy.document);
        }
    }
}
