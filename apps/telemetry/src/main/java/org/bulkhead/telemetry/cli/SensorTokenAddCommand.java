package org.bulkhead.telemetry.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.AgentCommands;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(scope = "telemetry", name = "agent-add", description = "Makes a sensor's token and prints it, this once")
public final class SensorTokenAddCommand extends AgentCommands.AddAgent {
    @Override
    protected AgentTokens tokens() {
        return service(TelemetryService.class).agents();
    }
}
