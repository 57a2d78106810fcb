package org.bulkhead.telemetry.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(scope = "telemetry", name = "agent-remove", description = "Revokes a sensor's token")
public final class SensorTokenRemoveCommand extends ShellCommand {
    @Argument(name = "name", description = "The sensor", required = true)
    private String name;

    @Override
    protected void run() {
        print(service(TelemetryService.class).agents().remove(name, admin()), "Removed " + name);
    }
}
