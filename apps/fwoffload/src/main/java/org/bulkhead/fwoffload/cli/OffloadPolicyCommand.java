package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.web.PolicyChoice;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "policy", description = "Chooses which connections are offloaded")
public final class OffloadPolicyCommand extends ShellCommand {
    @Argument(index = 0, name = "policy", description = "The policy", required = true)
    @Completion(OffloadCompleters.PolicyCompleter.class)
    private String policy;

    @Override
    protected void run() {
        Actor admin = admin();
        PolicyChoice choice = arguments(PolicyChoice.class);
        service(OffloadService.class).setPolicy(choice.policy, admin);
        print(choice, "The policy is " + policy);
    }
}
