package org.bulkhead.telemetry.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(scope = "telemetry", name = "agents", description = "Lists the sensors that have a token")
public final class SensorTokensCommand extends AgentCommands.ListAgents {
    @Override
    protected AgentTokens tokens() {
        return service(TelemetryService.class).agents();
    }
}
