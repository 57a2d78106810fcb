package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.review.PolicyProposal;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(
        scope = "isolation",
        name = "propose",
        description = "Prints a policy that would allow what was answered in audit mode")
public final class ProposeCommand extends ShellCommand {

    @Override
    protected void run() {
        IsolationService isolation = service(IsolationService.class);
        print(PolicyProposal.of(
                isolation.policy(), isolation.observations(), isolation.frameObservations(), isolation.bindings()));
    }
}
