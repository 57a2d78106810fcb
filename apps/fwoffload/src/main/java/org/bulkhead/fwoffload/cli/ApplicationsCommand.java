package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;

@Service
@Command(
        scope = "fwoffload",
        name = "applications",
        description = "Lists the backends and applications that have a token")
public final class ApplicationsCommand extends AgentCommands.ListAgents {
    @Override
    protected AgentTokens tokens() {
        return service(BalancerService.class).applications();
    }
}
