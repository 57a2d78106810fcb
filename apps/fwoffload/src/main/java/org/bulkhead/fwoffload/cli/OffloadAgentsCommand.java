package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;

@Service
@Command(scope = "fwoffload", name = "agents", description = "Lists the firewalls and detectors that have a token")
public final class OffloadAgentsCommand extends AgentCommands.ListAgents {
    @Override
    protected AgentTokens tokens() {
        return service(OffloadService.class).agents();
    }
}
