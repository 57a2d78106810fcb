package org.bulkhead.telemetry.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.telemetry.api.TaskResult;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(
        scope = "telemetry",
        name = "results",
        description = "Lists the latest counts of a task that does not feed the history")
public final class TaskResultsCommand extends ListCommand<TaskResult> {
    @Argument(name = "task", description = "The task", required = true)
    private String task;

    public TaskResultsCommand() {
        super(
                "results",
                "sensor",
                "interface",
                "direction",
                "protocol",
                "source",
                "sourcePort",
                "destination",
                "destinationPort",
                "packets",
                "bytes");
    }

    @Override
    protected List<TaskResult> rows() {
        return service(TelemetryService.class).results(task);
    }
}
