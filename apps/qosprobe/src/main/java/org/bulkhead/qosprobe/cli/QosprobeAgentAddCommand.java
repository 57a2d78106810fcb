package org.bulkhead.qosprobe.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.qosprobe.api.QosprobeService;

@Service
@Command(scope = "qosprobe", name = "agent-add", description = "Registers a measuring host, and prints its token")
public final class QosprobeAgentAddCommand extends AgentCommands.AddAgent {
    @Override
    protected AgentTokens tokens() {
        return service(QosprobeService.class).agentTokens();
    }
}
