package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.json.Json;
import org.bulkhead.isolation.policy.Policy;

@Service
@Command(scope = "isolation", name = "policy", description = "Prints the policy")
public final class PolicyCommand extends ShellCommand {
    @Option(name = "--etag", description = "Print only its ETag, for --if-match")
    private boolean etag;

    @Override
    protected void run() {
        Policy policy = Isolation.service().policy();
        if (etag) {
            print(Json.object().put("etag", policy.etag), policy.etag);
        } else {
            print(policy.toJson());
        }
    }
}
