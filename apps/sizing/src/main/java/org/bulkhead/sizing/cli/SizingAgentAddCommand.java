package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "agent-add", description = "Makes a token and prints it, this once")
public final class SizingAgentAddCommand extends AgentCommands.AddAgent {
    @Override
    protected AgentTokens tokens() {
        return service(SizingService.class).agents();
    }
}
