package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "agents", description = "Lists the agents that have a token")
public final class SizingAgentsCommand extends AgentCommands.ListAgents {
    @Override
    protected AgentTokens tokens() {
        return service(SizingService.class).agents();
    }
}
