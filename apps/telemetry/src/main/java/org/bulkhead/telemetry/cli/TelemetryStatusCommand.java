package org.bulkhead.telemetry.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(scope = "telemetry", name = "status", description = "Shows counts and warnings")
public final class TelemetryStatusCommand extends ShellCommand {
    @Override
    protected void run() {
        printFields(service(TelemetryService.class).status());
    }
}
