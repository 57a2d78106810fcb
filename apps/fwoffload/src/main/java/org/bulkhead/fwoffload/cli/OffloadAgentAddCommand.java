package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;

@Service
@Command(
        scope = "fwoffload",
        name = "agent-add",
        description = "Makes a token and prints it, this once. A firewall's agent has the firewall's name")
public final class OffloadAgentAddCommand extends AgentCommands.AddAgent {
    @Override
    protected AgentTokens tokens() {
        return service(OffloadService.class).agents();
    }
}
