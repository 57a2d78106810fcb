package org.bulkhead.qosprobe.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.api.QosprobeService;

@Service
@Command(scope = "qosprobe", name = "cancel", description = "Stops a run, and removes its rules")
public final class RunCancelCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The run", required = true)
    @Completion(QosprobeCompleters.RunningRuns.class)
    private String id;

    @Override
    protected void run() {
        print(service(QosprobeService.class).cancel(id, admin()), "Cancelling run " + id);
    }
}
