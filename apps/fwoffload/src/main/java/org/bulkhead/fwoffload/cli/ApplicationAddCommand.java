package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;

@Service
@Command(scope = "fwoffload", name = "application-add", description = "Makes a token and prints it, this once")
public final class ApplicationAddCommand extends AgentCommands.AddAgent {
    @Override
    protected AgentTokens tokens() {
        return service(BalancerService.class).applications();
    }
}
