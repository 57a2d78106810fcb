package org.bulkhead.fwoffload.cli;

import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "policy", description = "Chooses which connections are offloaded")
public final class PolicyCommand extends ShellCommand {
    @Argument(index = 0, name = "policy", description = "The policy", required = true)
    @Completion(PolicyCompleter.class)
    private String policy;

    @Override
    protected void run() {
        print(
                service(OffloadService.class).choosePolicy(Input.of(Map.of("policy", policy)), admin()),
                "The policy is " + policy);
    }
}
