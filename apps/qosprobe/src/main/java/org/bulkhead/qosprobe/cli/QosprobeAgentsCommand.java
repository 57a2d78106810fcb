package org.bulkhead.qosprobe.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.qosprobe.api.QosprobeService;

@Service
@Command(scope = "qosprobe", name = "agents", description = "Lists the registered agents")
public final class QosprobeAgentsCommand extends AgentCommands.ListAgents {
    @Override
    protected AgentTokens tokens() {
        return service(QosprobeService.class).agentTokens();
    }
}
