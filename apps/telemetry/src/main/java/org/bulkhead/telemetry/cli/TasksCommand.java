package org.bulkhead.telemetry.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.telemetry.api.MonitoringTask;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(scope = "telemetry", name = "tasks", description = "Lists the monitoring tasks")
public final class TasksCommand extends ListCommand<MonitoringTask> {
    public TasksCommand() {
        super("tasks", "name", "method", "offPath", "intervalSeconds", "size", "fields", "sensors");
    }

    @Override
    protected List<MonitoringTask> rows() {
        return service(TelemetryService.class).tasks();
    }
}
