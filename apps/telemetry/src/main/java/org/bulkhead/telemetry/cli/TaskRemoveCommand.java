package org.bulkhead.telemetry.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(scope = "telemetry", name = "task-remove", description = "Removes a monitoring task")
public final class TaskRemoveCommand extends ShellCommand {
    @Argument(name = "name", description = "The task", required = true)
    private String name;

    @Override
    protected void run() {
        print(service(TelemetryService.class).removeTask(name, admin()), "Removed " + name);
    }
}
