package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.ProfilingRun;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "cancel", description = "Stops a run, and keeps its samples")
public final class ProfilingCancelCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The profile", required = true)
    private String name;

    @Override
    protected void run() {
        ProfilingRun run = service(SizingService.class).cancelRun(name, admin());
        print(run, "The run is " + run.state + ", with " + run.done + " of " + run.total + " samples");
    }
}
